import java.io.IOException;
import java.io.InputStream;

/** Defines one class in three loaders, and keeps only the last. */
public class Plugins {
    static class Plugin {}

    static class Loader extends ClassLoader {
        Class<?> definePlugin() throws IOException {
            try (InputStream file = Plugins.class.getResourceAsStream("Plugins$Plugin.class")) {
                byte[] bytes = file.readAllBytes();
                return defineClass(null, bytes, 0, bytes.length);
            }
        }
    }

    static Class<?> kept;

    public static void main(String[] args) throws IOException {
        for (int i = 0; i < 3; i++) kept = new Loader().definePlugin();
        Inside.fillEden();
        System.gc();
    }
}
