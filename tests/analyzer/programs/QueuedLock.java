import java.util.concurrent.locks.ReentrantLock;

// Three threads do all their work under one ReentrantLock. Repaired, each has a lock of its own.
public class QueuedLock {
    static void work(ReentrantLock lock) {
        for (int i = 0; i < 50; i++) {
            lock.lock(); // the fault
            Contention.work();
            lock.unlock();
        }
    }

    public static void main(String[] args) {
        ReentrantLock shared = new ReentrantLock(true);
        for (int i = 0; i < 3; i++) new Thread(() -> work(args.length > 0 ? new ReentrantLock() : shared)).start();
    }
}
