// The edges of wait, notify, sleep and park.
import java.util.concurrent.locks.LockSupport;

public class Waiting {
    static final Object LOCK = new Object();

    static void notifiedThenInterrupted() throws Exception {
        Thread waiter = Threads.start("waiter", () -> {
            synchronized (LOCK) { LOCK.wait(); }
            System.out.println("a notified thread returns, interrupted: " + Thread.interrupted());
        });
        Threads.await(waiter, Thread.State.WAITING);
        synchronized (LOCK) {
            LOCK.notify();
            System.out.println("notified: " + waiter.getState());
            waiter.interrupt();
        }
        waiter.join();
    }

    static void notifyWakesTheLongestWaiter() throws Exception {
        Thread[] waiters = new Thread[3];
        for (int i = 0; i < waiters.length; i++) {
            waiters[i] = Threads.start("waiter " + i, () -> {
                synchronized (LOCK) { LOCK.wait(); }
                System.out.println(Thread.currentThread().getName());
            });
            Threads.await(waiters[i], Thread.State.WAITING);
        }
        for (Thread waiter : waiters) {
            synchronized (LOCK) { LOCK.notify(); }
            waiter.join();
        }
    }

    public static void main(String[] args) throws Exception {
        Threads.attempt("wait without the lock", LOCK::wait);
        Threads.attempt("notifyAll without the lock", LOCK::notifyAll);
        Threads.attempt("negative wait", () -> { synchronized (LOCK) { LOCK.wait(-1); } });
        Threads.attempt("negative sleep", () -> Thread.sleep(-1));
        Threads.attempt("holdsLock(null)", () -> Thread.holdsLock(null));
        Thread.currentThread().interrupt();
        Threads.attempt("interrupted sleep", () -> Thread.sleep(Long.MAX_VALUE));
        notifiedThenInterrupted();
        notifyWakesTheLongestWaiter();

        LockSupport.parkUntil(Long.MIN_VALUE);
        LockSupport.parkUntil(1);
        LockSupport.unpark(new Thread());
        LockSupport.unpark(Thread.currentThread());
        LockSupport.parkUntil(Long.MAX_VALUE);
        System.out.println("past deadlines and a permit do not block");
    }
}

//> wait without the lock: java.lang.IllegalMonitorStateException: current thread is not owner
//> notifyAll without the lock: java.lang.IllegalMonitorStateException: current thread is not owner
//> negative wait: java.lang.IllegalArgumentException: timeout value is negative
//> negative sleep: java.lang.IllegalArgumentException: timeout value is negative
//> holdsLock(null): java.lang.NullPointerException
//> interrupted sleep: java.lang.InterruptedException: sleep interrupted
//> notified: BLOCKED
//> a notified thread returns, interrupted: true
//> waiter 0
//> waiter 1
//> waiter 2
//> past deadlines and a permit do not block
