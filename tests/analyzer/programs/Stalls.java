import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

// Gets stuck in the way that the argument names.
public class Stalls {
    static final class Left {}

    static final class Right {}

    static volatile boolean done;

    static Thread cross(String name, Object first, Object second) {
        Thread thread = new Thread(() -> {
            synchronized (first) {
                SlowHolder.pause(10);
                synchronized (second) { // crossed
                    done = true;
                }
            }
        }, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static Thread circle() {
        Object left = new Left(), right = new Right();
        cross("secret-a", left, right);
        return cross("secret-b", right, left);
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "circle" -> circle().join();
            case "outlasted" -> {
                circle();
                SlowHolder.pause(2000);
            }
            case "starved" -> {
                ExecutorService pool = Executors.newSingleThreadExecutor();
                pool.submit(() -> pool.submit(() -> 1).get()); // starved
            }
            case "forgotten" -> Executors.newFixedThreadPool(1).execute(() -> {}); // forgotten
            case "abandoned" -> {
                ReentrantLock lock = new ReentrantLock();
                Thread careless = new Thread(lock::lock);
                careless.start();
                careless.join();
                lock.lock(); // abandoned
            }
            case "upgrade" -> {
                ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
                lock.readLock().lock();
                lock.writeLock().lock(); // upgrade
            }
            case "unanswered", "answered", "spinning" -> {
                new Thread(() -> {
                    System.out.write('.');
                    System.out.flush(); // the first output allocates, which would count as progress
                    SlowHolder.pause(1200);
                    System.out.write('\n');
                    while (true) SlowHolder.pause(100);
                }).start();
                while (args[0].equals("answered")) SlowHolder.pause(10);
                while (args[0].equals("spinning")) Thread.onSpinWait(); // spinning
                new CountDownLatch(1).await(); // unanswered
            }
            default -> {
                while (!done) Thread.onSpinWait(); // spin
            }
        }
    }
}
