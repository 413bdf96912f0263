import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

// Four threads each hold a lock for 100 ms, all at once, in the way that the argument names. So they wait 600 ms.
public class SlowHolder {
    static final Object monitor = new Object();
    static final Lock plain = new ReentrantLock();
    static final ReentrantReadWriteLock shared = new ReentrantReadWriteLock();
    static long count;

    static void pause(int millis) {
        try {
            Thread.sleep(millis); // the pause
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    static void inMonitor() {
        synchronized (monitor) { // the monitor
            pause(100);
        }
    }

    static synchronized void inClass() {
        pause(100);
    }

    static void inLock(Lock lock, int millis) {
        lock.lock(); // the lock
        pause(millis);
        lock.unlock();
    }

    // Most of the work is outside the lock, though a thread often loses its turn inside it.
    static void briefly(boolean withMonitor) {
        for (int i = 0; i < 5000; i++) {
            for (int k = 0; k < 400; k++) Thread.currentThread();
            if (withMonitor) {
                synchronized (monitor) {
                    for (int k = 0; k < 8; k++) count++;
                }
            } else {
                plain.lock();
                count++;
                plain.unlock();
            }
        }
    }

    static void idlePool() {
        ExecutorService pool = Executors.newFixedThreadPool(8);
        for (int i = 0; i < 200; i++) {
            pool.execute(() -> count++);
            pause(10);
        }
        pool.shutdown();
    }

    static void start(int threads, Runnable body) {
        for (int i = 0; i < threads; i++) new Thread(body, "secret-" + i).start();
    }

    public static void main(String[] args) {
        switch (args[0]) {
            case "monitor" -> start(4, SlowHolder::inMonitor);
            case "class" -> start(4, SlowHolder::inClass);
            case "lock" -> start(4, () -> inLock(plain, 100));
            case "reader" -> {
                new Thread(() -> inLock(shared.readLock(), 210), "reader").start();
                pause(10);
                start(3, () -> inLock(shared.writeLock(), 0));
            }
            case "brief-monitor" -> start(4, () -> briefly(true));
            case "brief-lock" -> start(4, () -> briefly(false));
            default -> idlePool();
        }
    }
}
