/**
 * What one thread of a generated program works in. Threads hand objects to each other, but none looks into another's,
 * so the output does not depend on the schedule.
 */
abstract class World extends Thread {
    private static final int ROUNDS = Integer.getInteger("rounds", 14), CALLS_PER_ROUND = 6;
    private static Object published;
    private static int pauses;

    int fuel;
    final Node home = new Node(null);
    private Object borrowed;
    private long hash;
    private int exceptions;

    /** Calls one of the program's methods. */
    abstract void enter(int round);

    static void play(long seed, World... worlds) throws InterruptedException {
        for (int i = 1; i < worlds.length; i++) worlds[i].start();
        worlds[0].run();
        StringBuilder line = new StringBuilder("seed ").append(seed);
        for (World world : worlds) {
            world.join();
            line.append(' ').append(world.hash).append('/').append(world.exceptions);
        }
        System.out.println(line.append(' ').append(pauses));
    }

    @Override
    public void run() {
        for (int round = 0; round < ROUNDS; round++) {
            fuel = CALLS_PER_ROUND;
            home.mend();
            try {
                enter(round);
            } catch (RuntimeException e) {
                home.load = caught(e);
            }
            see(home);
        }
    }

    static int first(int value, int ignored) { return value; }

    static long first(long value, int ignored) { return value; }

    static double first(double value, int ignored) { return value; }

    static <T> T first(T value, int ignored) { return value; }

    void see(long value) { hash = hash * 31 + value; }

    void see(double value) { see(Double.doubleToLongBits(value)); }

    void see(Object value) {
        if (value instanceof Node node) {
            see(node.count + node.wide);
            see(node.real);
        } else if (value instanceof int[] ints) {
            for (int each : ints) see(each);
        }
        see(value == null ? 0 : value.getClass().getName().hashCode());
    }

    Object caught(RuntimeException e) {
        exceptions++;
        see(e);
        return e instanceof Carrier carrier ? carrier.load : e;
    }

    void publish(Object value) { published = value; }

    void borrow(Object held) { borrowed = published; }

    void pause(Object held) {
        synchronized (World.class) {
            int before = pauses;
            Thread.yield();
            pauses = before + 1;
        }
    }
}

interface Source {
    Object take();
}

class Node implements Cloneable, Source {
    private static final int[] NO_INTS = {};

    int count;
    long wide;
    double real;
    Object load;
    Node next = this;
    int[] ints = NO_INTS;
    Object[] objects;

    Node(Object load) { this.load = load; }

    void mend() {
        if (ints.length < 2) ints = new int[2];
        if (objects == null) objects = new Object[2];
    }

    int weigh(Object other) { return other == load ? count : ++count; }

    synchronized Object swap(Object other) {
        Object old = load;
        load = other;
        return old;
    }

    @Override
    public Object take() { return load; }

    Node copy() {
        try {
            return (Node) clone();
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}

final class Twig extends Node {
    Twig(Object load) {
        super(load);
        mend();
    }

    @Override
    int weigh(Object other) { return new Node(other).weigh(load) - count; }

    @Override
    public Object take() { return swap(null); }
}

final class Carrier extends RuntimeException {
    final transient Object load;

    Carrier(Object load) {
        super(null, null, false, false);
        this.load = load;
    }
}
