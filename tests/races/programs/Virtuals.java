// java: 21 25
// race: Virtuals.sameCarrier
// race: Virtuals.unjoined
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.locks.ReentrantLock;

// Virtual threads are ordered as any others, and never by sharing a carrier.
public class Virtuals {
    int sameCarrier, unjoined, joined, underMonitor, underLock, interrupted;

    static Thread start(Both.Work work) {
        return Thread.startVirtualThread(() -> {
            try {
                work.run();
            } catch (Throwable e) {
                Runtime.getRuntime().halt(3);
            }
        });
    }

    void race() throws Exception {
        Thread first = start(() -> {
            sameCarrier = 1;
            Thread.sleep(5);
        });
        Thread second = start(() -> {
            Thread.sleep(100);
            Thread.yield();
            sameCarrier = 2;
        });
        start(() -> unjoined = 1);
        second.join();
        unjoined = 2;
        first.join();
    }

    void keepOrder(int count) throws Exception {
        joined = 1;
        start(() -> joined++).join();
        Thread sleeper = start(() -> {
            try {
                Thread.sleep(Long.MAX_VALUE);
            } catch (InterruptedException e) {
                interrupted++;
            }
        });
        Thread.sleep(10);
        interrupted = joined++;
        sleeper.interrupt();
        while (sleeper.isAlive()) Thread.yield();
        interrupted++;

        int[] results = new int[count];
        ReentrantLock lock = new ReentrantLock();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (int i = 0; i < count; i++) {
                int index = i;
                executor.submit(() -> {
                    Thread.sleep(1000);
                    synchronized (this) {
                        underMonitor++;
                        Thread.yield();
                    }
                    lock.lock();
                    underLock++;
                    lock.unlock();
                    return results[index] = joined;
                });
            }
        }
        for (int result : results) Both.check(result == 3);
        Both.check(underMonitor == count && underLock == count);
    }

    public static void main(String[] args) throws Exception {
        new Virtuals().race();
        new Virtuals().keepOrder(args.length > 0 ? Integer.parseInt(args[0]) : 300);
    }
}
