import java.util.Arrays;

/** Leaves every other block of old free, and shows what the collections after that do. For -Xms24m -Xmx24m -Xmn4m. */
public class Holes {
    static final int BLOCK = 128 * 1024, COUNT = 136;
    static final byte[][] blocks = new byte[COUNT][];

    static long[] addresses(int first) {
        long[] addresses = new long[COUNT / 2];
        for (int i = first; i < COUNT; i += 2) addresses[i / 2] = Probe.address(blocks[i]);
        return addresses;
    }

    static void fill(int first, int size) {
        for (int i = first; i < COUNT; i += 2) blocks[i] = size == 0 ? null : new byte[size];
        System.gc();
    }

    static boolean liesInHole(long address, long[] holes) {
        for (long hole : holes) {
            if (address >= hole && address < hole + BLOCK) return true;
        }
        return false;
    }

    public static void main(String[] args) {
        for (int i = 0; i < COUNT; i++) blocks[i] = new byte[BLOCK];
        System.gc();
        long[] kept = addresses(0), holes = addresses(1);
        fill(1, 0);
        System.out.print("stayed " + Arrays.equals(kept, addresses(0)));

        fill(1, BLOCK / 3);
        boolean reused = true;
        for (long address : addresses(1)) reused &= liesInHole(address, holes);
        System.out.print(", holes reused " + reused + ", stayed " + Arrays.equals(kept, addresses(0)));

        Probe.garbage = new byte[6 << 20];
        System.out.println(", stayed for a large array " + Arrays.equals(kept, addresses(0)));
    }
}
