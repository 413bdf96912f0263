import java.nio.ByteBuffer;
import java.util.function.IntConsumer;

// Prints the nanoseconds that each way of crossing into C takes, in the best of several batches.
public class Crossings {
    static native int add(int a, int b);
    static native int callBack(int value);
    static native int read(byte[] array);
    static native void write(byte[] array, int round);
    static native void writeDirect(ByteBuffer buffer, int round);

    static int twice(int value) { return 2 * value; }

    static void measure(String name, int count, IntConsumer crossing) {
        long least = Long.MAX_VALUE;
        for (int batch = 0; batch < 20; batch++) {
            long start = System.nanoTime();
            for (int i = 0; i < count; i++) crossing.accept(batch * count + i);
            least = Math.min(least, System.nanoTime() - start);
        }
        System.out.println(name + "\t" + (double) least / count);
    }

    public static void main(String[] args) {
        System.loadLibrary("crossings");
        byte[] array = new byte[1 << 20];
        ByteBuffer direct = ByteBuffer.allocateDirect(array.length);
        measure("A short call", 50_000, i -> add(i, 1));
        measure("A call that calls Java back", 20_000, Crossings::callBack);
        measure("C reads 1 MiB of an array", 10, i -> read(array));
        measure("C writes 1 MiB of an array", 10, i -> write(array, i));
        measure("C writes 1 MiB of a direct buffer, and Java reads it", 10, i -> {
            writeDirect(direct, i);
            direct.get(0, array);
        });
    }
}
