import java.io.IOException;

// Defines one more class for each request, in one loader that lives on. Repaired, it defines one.
public class Generated {
    static final class Stub000 {}

    static final class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    static final Loader loader = new Loader(); // the fault

    public static void main(String[] args) throws IOException {
        String text = new String(Generated.class.getResourceAsStream("Generated$Stub000.class").readAllBytes(), "ISO-8859-1");
        for (int request = 100; request < 1000; request++) {
            if (args.length == 0 || request == 100) loader.define(text.replace("Stub000", "Stub" + request).getBytes("ISO-8859-1"));
            Contention.work();
        }
    }
}
