import java.lang.ref.Cleaner;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.locks.ReentrantLock;

/** Gets stuck in the way that its first argument names; with a second, it has a shutdown hook. */
public class Stuck {
    interface Task { void run() throws Exception; }

    static final class Fork {}
    static final class Knife {}

    static final CyclicBarrier BOTH = new CyclicBarrier(2);

    static final class Hen {
        static { meet(); Egg.touch(); }
        static void touch() {}
    }

    static final class Egg {
        static { meet(); Hen.touch(); }
        static void touch() {}
    }

    static void meet() {
        try { BOTH.await(); } catch (Exception e) { throw new AssertionError(e); }
    }

    static void start(String name, Task task) {
        new Thread(() -> {
            try { task.run(); } catch (Exception e) { throw new AssertionError(e); }
        }, name).start();
    }

    static void grab(Object first, Object second) {
        synchronized (first) {
            meet();
            synchronized (second) { System.out.println("never"); }
        }
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 1) Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        Object fork = new Fork(), knife = new Knife();
        ReentrantLock left = new ReentrantLock(), right = new ReentrantLock();
        switch (args[0]) {
            case "monitors" -> {
                start("ann", () -> grab(fork, knife));
                start("bob\033[2J", () -> grab(knife, fork));
            }
            case "locks" -> {
                start("ann", () -> { left.lock(); meet(); right.lock(); });
                start("bob", () -> { right.lock(); meet(); left.lock(); });
            }
            case "classes" -> {
                start("ann", () -> Hen.touch());
                start("bob", () -> Egg.touch());
            }
            case "notification" -> {
                Cleaner.create().register(fork, () -> {});
                synchronized (fork) { fork.wait(); }
            }
            case "sleep" -> Thread.sleep(Long.MAX_VALUE);
            case "spin" -> { for (;;) Thread.onSpinWait(); }
            case "child" -> new ProcessBuilder("sleep", "1000").start().waitFor();
            default -> new CountDownLatch(1).await();
        }
    }
}
