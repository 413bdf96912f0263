import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

// Loads its plug-in again for each request, and keeps every copy. Repaired, it loads it once.
public class Plugins {
    static final class Plugin {}

    static final class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static final List<Class<?>> loaded = new ArrayList<>();

    public static void main(String[] args) throws IOException {
        byte[] bytes = Plugins.class.getResourceAsStream("Plugins$Plugin.class").readAllBytes();
        for (int request = 0; request < 500; request++) {
            if (args.length == 0 || loaded.isEmpty()) loaded.add(new Loader().define(bytes)); // the fault
            Contention.work();
        }
    }
}
