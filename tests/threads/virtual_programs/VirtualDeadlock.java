import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

/** One virtual thread holds a monitor and wants a lock; the other the reverse. */
public class VirtualDeadlock {
    static final Object MONITOR = new Object();
    static final ReentrantLock LOCK = new ReentrantLock();
    static final CountDownLatch HOLDING = new CountDownLatch(2);

    static void meet() {
        HOLDING.countDown();
        while (HOLDING.getCount() > 0) Thread.yield();
    }

    public static void main(String[] args) throws InterruptedException {
        Thread.ofVirtual().name("left").start(() -> {
            synchronized (MONITOR) {
                meet();
                LOCK.lock();
            }
        });
        Thread.startVirtualThread(() -> {
            LOCK.lock();
            meet();
            synchronized (MONITOR) {
                LOCK.unlock();
            }
        }).join();
    }
}
