/** Allocates and prints for ever. */
public class Endless {
    static final Object[] recent = new Object[1000];

    public static void main(String[] args) {
        for (long round = 0; ; round++) {
            for (int i = 0; i < 50_000; i++) recent[i % recent.length] = new int[i % 7];
            System.out.println(round);
        }
    }
}
