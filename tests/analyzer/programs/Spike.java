// Allocates the same objects whatever its argument, which says how many of them are reachable at once, for a moment.
public class Spike {
    public static void main(String[] args) {
        int held = Integer.parseInt(args[0]);
        byte[][] kept = new byte[1000][];
        for (int i = 0; i < 200_000; i++) {
            byte[] block = new byte[1008];
            if (i >= 100 && i < 100 + held) kept[i - 100] = block;
            if (i == 100 + held) java.util.Arrays.fill(kept, null);
        }
    }
}
