public class Sample {
    static final class Marker {}

    static final Object LOCK = new Object();

    static int calculate() {
        int a = 1, b = 2;
        int c = (a + b) * 10;
        return c;
    }

    static double mix(long count, float share, String label, int[] none) {
        double result = count * share;
        return result;
    }

    static Object mark() {
        return new Marker();
    }

    public static void main(String[] args) throws InterruptedException {
        Thread sleeper = new Thread(() -> {
            synchronized (LOCK) {
                try { Thread.sleep(1000); } catch (InterruptedException e) { throw new AssertionError(e); }
            }
        }, "sleeper");
        sleeper.start();
        Thread.sleep(1);
        System.out.println(calculate());
        System.gc();
        System.out.println(mix(1L << 40, 0.5f, "a\033b", null));
        mark();
        sleeper.join();
        System.out.println("done");
    }
}
