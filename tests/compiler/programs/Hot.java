import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.nio.file.*;
import java.util.function.IntUnaryOperator;

// Hot [copies | maps]: sums squares; or does so in one class after another; or then lists its writable code.
public class Hot {
    public static class Squares implements IntUnaryOperator {
        public int applyAsInt(int count) {
            int sum = 0;
            for (int i = 0; i < count; i++) sum += square(i);
            return sum;
        }
    }

    static int square(int x) { return x * x; }

    public static void main(String[] args) throws Exception {
        System.out.println(new Squares().applyAsInt(100_000));
        if (args.length == 0) return;
        if (args[0].equals("maps")) {
            System.out.println(Files.readAllLines(Path.of("/proc/self/maps")).stream().filter(l -> l.contains(" rwx")).count());
            return;
        }
        byte[] bytes;
        try (InputStream in = Hot.class.getResourceAsStream("Hot$Squares.class")) { bytes = in.readAllBytes(); }
        for (int copy = 0; copy < 400; copy++) {
            Class<?> cls = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            ((IntUnaryOperator) cls.getConstructor().newInstance()).applyAsInt(10_000);
            if (copy % 20 == 0) System.gc();
        }
    }
}
