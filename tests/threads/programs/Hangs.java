import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BooleanSupplier;

/** Runs the method that its argument names: one that can hang, or one that only looks as if it could. */
public class Hangs {
    static volatile boolean done;
    static volatile int turn, sequence, first, second;
    static int guardedTurn, wasted;

    static Thread start(String name, Stuck.Task task) {
        Thread thread = new Thread(() -> {
            try { task.run(); } catch (Exception e) { throw new AssertionError(e); }
        }, name);
        thread.start();
        return thread;
    }

    static void heartbeat() {
        new Timer(true).schedule(new TimerTask() { public void run() {} }, 0, 1000);
    }

    static void lock(Lock one, Lock another) {
        one.lock();
        Stuck.meet();
        another.lock();
    }

    // ---- These hang under some schedules

    static void waitBesideTimer() throws Exception {
        Object signal = new Object();
        heartbeat();
        start("loader", () -> {
            done = true;
            synchronized (signal) { signal.notify(); }
        });
        if (!done) synchronized (signal) { signal.wait(); }
    }

    static void endlessLoop() throws Exception {
        Thread other = start("other", () -> first++);
        first++;
        other.join();
        while (first != 2) wasted++;
    }

    // ---- These always deadlock, beside a timer

    static void monitors() {
        Object fork = new Object(), knife = new Object();
        heartbeat();
        start("ann", () -> Stuck.grab(fork, knife));
        Stuck.grab(knife, fork);
    }

    static void readLocks() {
        ReentrantReadWriteLock left = new ReentrantReadWriteLock(), right = new ReentrantReadWriteLock();
        heartbeat();
        left.readLock().lock(); // the lock itself notes only its first reader
        right.readLock().lock();
        start("ann", () -> lock(left.readLock(), right.writeLock()));
        start("bob", () -> lock(right.readLock(), left.writeLock()));
    }

    static void upgrade() {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        heartbeat();
        lock.readLock().lock();
        lock.writeLock().lock();
    }

    static void readerBehindWriter() throws Exception {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
        Object monitor = new Object();
        heartbeat();
        lock.readLock().lock();
        start("writer", () -> lock.writeLock().lock());
        while (lock.getQueueLength() < 1) Thread.sleep(1);
        start("reader", () -> { synchronized (monitor) { lock.readLock().lock(); } });
        while (lock.getQueueLength() < 2) Thread.sleep(1);
        synchronized (monitor) { System.out.println("never"); }
    }

    // ---- These are correct

    static void rescued() throws Exception {
        ReentrantLock left = new ReentrantLock(), right = new ReentrantLock();
        Thread ann = start("ann", () -> {
            left.lock();
            Stuck.meet();
            try { right.lockInterruptibly(); } catch (InterruptedException e) { left.unlock(); }
        });
        Thread bob = start("bob", () -> lock(right, left));
        while (!left.hasQueuedThreads() || !right.hasQueuedThreads()) Thread.sleep(1);
        Thread.sleep(50);
        ann.interrupt();
        bob.join();
        System.out.println("rescued");
    }

    static void busyReadWriteLock() throws Exception {
        ReentrantReadWriteLock lock = new ReentrantReadWriteLock(true);
        for (int i = 0; i < 4; i++) {
            start("user", () -> {
                for (int k = 0; k < 10; k++) {
                    Lock side = k % 3 == 0 ? lock.writeLock() : lock.readLock();
                    side.lock();
                    Thread.sleep(1);
                    side.unlock();
                }
            });
        }
    }

    static void sequenceLock() throws Exception {
        for (int i = 0; i < 2; i++) {
            start("reader", () -> {
                for (int seen = 0; seen < 20; ) {
                    int before = sequence, a = first, b = second;
                    if (before % 2 != 0 || before != sequence) continue;
                    if (a != b) throw new AssertionError();
                    seen = a;
                }
            });
        }
        for (int i = 1; i <= 20; i++) {
            sequence++;
            first = second = i;
            sequence++;
        }
    }

    static void takeTurns(Stuck.Task even, Stuck.Task odd) throws Exception {
        start("odd", () -> { for (int i = 0; i < 200; i++) odd.run(); });
        for (int i = 0; i < 200; i++) even.run();
    }

    static void countingSpins() throws Exception {
        takeTurns(() -> { while (turn != 0) wasted++; turn = 1; }, () -> { while (turn != 1) wasted++; turn = 0; });
    }

    static synchronized boolean pass(int from) {
        if (guardedTurn != from) return false;
        guardedTurn = 1 - from;
        return true;
    }

    static void spinUntil(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) continue;
    }

    static void pollingUnderMonitor() throws Exception {
        takeTurns(() -> spinUntil(() -> pass(0)), () -> spinUntil(() -> pass(1)));
    }

    static void failingSwaps() throws Exception {
        AtomicBoolean flag = new AtomicBoolean();
        takeTurns(() -> spinUntil(() -> flag.compareAndSet(false, true)), () -> spinUntil(() -> flag.compareAndSet(true, false)));
    }

    static void pollingUnderLock() throws Exception {
        ArrayBlockingQueue<String> slot = new ArrayBlockingQueue<>(1);
        takeTurns(() -> spinUntil(() -> slot.offer("")), () -> spinUntil(() -> slot.poll() != null));
    }

    static synchronized boolean countAndPass(int from) {
        wasted++;
        return pass(from);
    }

    static void pollingThatWrites() throws Exception {
        takeTurns(() -> spinUntil(() -> countAndPass(0)), () -> spinUntil(() -> countAndPass(1)));
    }

    static void spinBesideShortSleep() throws Exception {
        start("setter", () -> { Thread.sleep(1); done = true; });
        while (!done) wasted++;
    }

    // 15 million ticks if the worker starts before the flag is set, and next to none otherwise.
    static void sometimesWaitsOutASleep() throws Exception {
        CountDownLatch started = new CountDownLatch(1);
        start("worker", () -> {
            started.countDown();
            for (int i = 0; !done; i++) for (int k = 0; k < 1000; k++) continue;
        });
        if (started.getCount() == 0) Thread.sleep(150);
        done = true;
    }

    static void announcedSpins() throws Exception {
        takeTurns(() -> { for (; turn != 0; wasted++) Thread.onSpinWait(); turn = 1; },
            () -> { for (; turn != 1; wasted++) Thread.onSpinWait(); turn = 0; });
        System.out.println(wasted < 2000 ? "gave way" : wasted + " spins");
    }

    public static void main(String[] args) throws Exception {
        Hangs.class.getDeclaredMethod(args[0]).invoke(null);
    }
}
