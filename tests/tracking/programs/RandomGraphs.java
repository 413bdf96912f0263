import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Random;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** For each seed, a random program that makes, links, passes and drops objects in every way it can, on three threads. */
public class RandomGraphs {
    static final class Node implements Cloneable {
        Object left, right;

        Node(Object left) { this.left = left; }

        synchronized Object swap(Object next) {
            Object old = right;
            right = new Node(next);
            return old;
        }

        Node copy() {
            try {
                return (Node) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    static final class Carrier extends RuntimeException {
        final transient Object load;

        Carrier(Object load) {
            super(null, null, false, false);
            this.load = load;
        }
    }

    static final Object[] table = new Object[8];
    static final AtomicReferenceArray<Object> atomics = new AtomicReferenceArray<>(4);
    static Object global;

    static final class Player extends Thread {
        final Random random;
        int steps;

        Player(long seed, int steps) {
            random = new Random(seed);
            this.steps = steps;
        }

        int pick(int bound) { return random.nextInt(bound); }

        Object follow(Object from) {
            if (from instanceof Node node) return pick(2) == 0 ? node.left : node.right;
            if (from instanceof Object[] array) return array[pick(array.length)];
            if (from instanceof WeakReference<?> weak) return weak.get();
            return from instanceof Carrier carrier ? carrier.load : table[pick(table.length)];
        }

        void link(Object holder, Object value) {
            if (holder instanceof Node node) node.right = value;
            else if (holder instanceof Object[] array && !(array instanceof Object[][])) array[pick(array.length)] = value;
            else if (holder instanceof WeakReference<?> weak) weak.clear();
        }

        Object guarded(Object a, Object b, int depth) {
            try {
                return new Object[] {new Node(a), play(b, new int[1], depth)};
            } catch (Carrier carrier) {
                return pick(2) == 0 ? carrier : carrier.load;
            }
        }

        Object play(Object a, Object b, int depth) {
            Object c = null;
            for (int left = 1 + pick(12); left > 0 && steps-- > 0; left--) {
                switch (pick(24)) {
                    case 0 -> a = new Node(b);
                    case 1 -> c = new Object[] {a, b, null};
                    case 2 -> b = follow(a);
                    case 3 -> a = follow(c);
                    case 4, 5 -> link(a, b);
                    case 6 -> link(follow(b), c);
                    case 7 -> table[pick(table.length)] = a;
                    case 8 -> { Object was = global; global = c; c = was; }
                    case 9 -> { Object was = a; a = b; b = c; c = was; }
                    case 10 -> a = null;
                    case 11, 12 -> { if (depth < 8) c = play(follow(a), new Node(c), depth + 1); }
                    case 13 -> { if (depth < 8) b = guarded(a, c, depth + 1); }
                    case 14 -> { if (pick(3) == 0) throw new Carrier(a); }
                    case 15 -> c = new WeakReference<>(b);
                    case 16 -> System.arraycopy(table, pick(4), table, pick(4), 3);
                    case 17 -> b = a instanceof Node node ? node.copy() : table.clone();
                    case 18 -> c = a instanceof Node node ? node.swap(b) : Arrays.copyOf(table, 2);
                    case 19 -> a = atomics.getAndSet(pick(4), b);
                    case 20 -> Array.set(table, pick(table.length), new Object[2][2]);
                    case 21 -> Thread.yield();
                    case 22 -> c = new String(new char[] {(char) ('a' + pick(3)), '?'}).intern();
                    default -> { if (pick(20) == 0) System.gc(); }
                }
            }
            return pick(2) == 0 ? a : c;
        }

        @Override
        public void run() {
            Object kept = null;
            while (steps > 0) kept = guarded(kept, global, 0);
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int seeds = Integer.parseInt(args[0]), steps = Integer.parseInt(args[1]);
        for (int seed = 0; seed < seeds; seed++) {
            Player[] players = {new Player(3 * seed, steps), new Player(3 * seed + 1, steps), new Player(3 * seed + 2, steps)};
            for (Player player : players) player.start();
            for (Player player : players) player.join();
        }
        System.out.println("played");
    }
}
