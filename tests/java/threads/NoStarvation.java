// A thread that takes a lock again as soon as it has let go, and sleeps only inside, does not shut others out for ever.
import java.util.concurrent.locks.ReentrantLock;

public class NoStarvation {
    static volatile boolean done;

    public static void main(String[] args) throws Exception {
        Object monitor = new Object();
        Thread hog = Threads.start("hog", () -> {
            while (!done) synchronized (monitor) { Thread.sleep(1); }
        });
        Threads.await(hog, Thread.State.TIMED_WAITING);
        synchronized (monitor) { done = true; }
        hog.join();
        System.out.println("got the monitor");

        done = false;
        ReentrantLock lock = new ReentrantLock();
        hog = Threads.start("hog", () -> {
            while (!done) {
                lock.lock();
                Thread.sleep(1);
                lock.unlock();
            }
        });
        Threads.await(hog, Thread.State.TIMED_WAITING);
        lock.lock();
        done = true;
        lock.unlock();
        hog.join();
        System.out.println("got the unfair lock");
    }
}

//> got the monitor
//> got the unfair lock
