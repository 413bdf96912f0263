/** Runs out of heap twice, with known objects for a dump to show. */
public class Hoard {
    static class Base {
        final short inherited = -7;
    }

    static class Item extends Base {
        final long number = 1L << 40;
        final double[] samples = {0.5, -2};
        final String label = "größe €";
        final Item previous = last;
        final int[] payload = new int[400_000];
    }

    static Item last;

    static void fill() {
        StringBuilder local = new StringBuilder();
        try {
            while (true) last = new Item();
        } catch (OutOfMemoryError e) {
            last = null;
            System.out.println(local.append("caught"));
        }
    }

    public static void main(String[] args) {
        fill();
        fill();
    }
}
