/** Under -Xmx20m -Xmn10m: a young collection, a full one on request, and a promotion that fails, or that Java 25 does not try. */
public class Churn {
    static Object garbage;

    public static void main(String[] args) {
        for (int i = 0; i < 8500; i++) garbage = new byte[1000];
        byte[][] kept = new byte[140][];
        for (int i = 0; i < 60; i++) kept[i] = new byte[100_000];
        System.gc();
        for (int i = 60; i < kept.length; i++) kept[i] = new byte[100_000];
        for (int i = 0; i < 1000; i++) garbage = new byte[1000];
    }
}
