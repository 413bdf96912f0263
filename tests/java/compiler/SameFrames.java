// flags: -Xss300k
// query: SELECT count(DISTINCT length) FROM objects WHERE class = 'SameFrames$Depth[]' => 1
import java.lang.ref.WeakReference;

// Compiled code keeps alive what the interpreter would, and overflows the stack where it would.
public class SameFrames {
    static class Depth {}

    static int depth;

    static int leaf(int x) { return x + 1; }
    static int middle(int x) { return leaf(x) + leaf(-x); }

    static int dive(int x) {
        depth += middle(x) / 2;
        return dive(x + 1) + 1;
    }

    static WeakReference<Object> watched;

    static boolean isGone(boolean collects) {
        if (collects) System.gc();
        return watched.get() == null;
    }

    static String unusedLocal(boolean collects) {
        Object unused = new Object();
        watched = new WeakReference<>(unused);
        boolean before = isGone(collects);
        unused = null;
        boolean after = isGone(collects);
        return collects ? before + " " + after : null;
    }

    public static void main(String[] args) {
        for (int round = 0; round < 6; round++) {
            depth = 0;
            try {
                dive(0);
            } catch (StackOverflowError e) {
                Depth[] shownToTheQuery = new Depth[depth];
            }
        }
        for (int turn = 0; turn <= 9000; turn++) {
            String seen = unusedLocal(turn % 3000 == 0);
            if (seen != null) System.out.println(seen);
        }
    }
}

//> false true
//> false true
//> false true
//> false true
