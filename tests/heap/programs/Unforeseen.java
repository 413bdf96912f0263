/** Under -Xmx20m -Xmn10m: the very first young collection finds no room in old. */
public class Unforeseen {
    static Object garbage;

    public static void main(String[] args) {
        byte[][] kept = new byte[60][];
        kept[0] = new byte[9 << 20];
        for (int i = 1; i < kept.length; i++) kept[i] = new byte[100_000];
        for (int i = 0; i < 3000; i++) garbage = new byte[1000];
    }
}
