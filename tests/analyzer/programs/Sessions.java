import java.util.Random;

// Two threads replace sessions at random, among much garbage and a few large buffers.
public class Sessions {
    static final byte[][] open = new byte[20_000][];
    static Object last;

    static void serve(long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 40_000; i++) {
            open[random.nextInt(open.length)] = new byte[200 + random.nextInt(1600)];
            last = new byte[i % 1000 == 0 ? 300_000 : 1000];
        }
    }

    public static void main(String[] args) throws Exception {
        Thread other = new Thread(() -> serve(1));
        other.start();
        serve(2);
        other.join();
        System.gc();
        serve(3);
    }
}
