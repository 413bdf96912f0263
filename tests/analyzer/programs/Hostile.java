import java.lang.invoke.MethodHandles;
import java.nio.charset.StandardCharsets;

// Gives a thread and a class names that would be code in a terminal, a spreadsheet, gnuplot or a page.
public class Hostile {
    static final String NAME = System.getProperty("name", "=`touch owned`'\"@x\u001bc\n<img src=x onerror=alert(1)>%s\\");

    // The placeholder in this class's name is overwritten before the class is defined.
    static final class Victim______________________________________________________________ {
        static final Object[] kept = new Object[50_000];

        static {
            for (int i = 0; i < kept.length; i++) {
                kept[i] = new Victim______________________________________________________________();
            }
            synchronized (kept[0]) {
                kept[1] = null;
            }
        }
    }

    public static void main(String[] args) throws Exception {
        String placeholder = "_".repeat(62);
        String name = NAME + "_".repeat(placeholder.length() - NAME.length());
        byte[] bytes = Hostile.class.getResourceAsStream("Hostile$Victim" + placeholder + ".class").readAllBytes();
        String patched = new String(bytes, StandardCharsets.ISO_8859_1).replace(placeholder, name);
        Thread.currentThread().setName(NAME);
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        lookup.ensureInitialized(lookup.defineClass(patched.getBytes(StandardCharsets.ISO_8859_1)));
    }
}
