/** Recurses until the stack is full, first with small frames and then with larger ones. */
public class Depth {
    static int depth;

    static void small() {
        depth++;
        small();
    }

    static void large(long a, long b, long c, long d) {
        depth++;
        large(a, b, c, d);
    }

    static void measure(String name, Runnable recursion) {
        depth = 0;
        try {
            recursion.run();
        } catch (StackOverflowError e) {
            System.out.println(name + ": " + e + " at depth " + depth);
        }
    }

    public static void main(String[] args) {
        measure("no locals", Depth::small);
        measure("four longs", () -> large(1, 2, 3, 4));
    }
}
