import java.util.ArrayList;
import java.util.List;

// Defines one class again and again, runs it, and lets it be unloaded. The tenth copy makes a large array.
public class ShortClasses {
    public static class Plugin {
        public Object[] held;

        public Plugin(int size) {
            held = new Object[size];
            synchronized (this) {
                held[0] = new ArrayList<>(List.of(new StringBuilder().append(size).toString()));
            }
        }
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    public static void main(String[] args) throws Exception {
        byte[] bytes = ShortClasses.class.getResourceAsStream("ShortClasses$Plugin.class").readAllBytes();
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            new Loader().define(bytes).getConstructor(int.class).newInstance(i == 10 ? 500_000 : 1);
            if (i % 250 == 0) System.gc();
        }
    }
}
