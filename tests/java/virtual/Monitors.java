// Virtual and platform threads share monitors: entering, waiting, timing out and being interrupted.
// java: 21 25
// flags:
// flags: -XX:CollectEvery=500 -XX:+VerifyHeap
// flags: --schedule random --seed 3
import java.util.ArrayList;
import java.util.List;

public class Monitors {
    static final Object LOCK = new Object();
    static int count;
    static boolean open;

    static synchronized void addInMethod() {
        int seen = count;
        Thread.yield();
        count = seen + 1;
    }

    static void contend() throws InterruptedException {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            Thread.Builder builder = i % 4 == 0 ? Thread.ofPlatform() : Thread.ofVirtual();
            threads.add(builder.start(() -> {
                for (int round = 0; round < 20; round++) addInMethod();
            }));
        }
        for (Thread thread : threads) thread.join();
        System.out.println("count " + count);
    }

    static void blockOnEntry() throws InterruptedException {
        Thread blocked;
        synchronized (LOCK) {
            blocked = Virtual.await(Virtual.start("blocked", () -> {
                StringBuilder local = new StringBuilder("entered");
                synchronized (LOCK) {
                    System.out.println(local + ", interrupted " + Thread.interrupted() + ", holds " + Thread.holdsLock(LOCK));
                }
            }), Thread.State.BLOCKED);
            blocked.interrupt();
            System.gc();
            System.out.println("blocked in " + blocked.getStackTrace()[0].getClassName());
        }
        blocked.join();
    }

    static Thread waiter(String name, long millis) {
        Object lock = LOCK;
        return Virtual.start(name, () -> {
            synchronized (lock) {
                synchronized (lock) {
                    try {
                        do lock.wait(millis); while (millis == 0 && !open);
                    } finally {
                        System.out.println(name + " holds " + Thread.holdsLock(lock) + ", flag " + Thread.interrupted());
                    }
                }
            }
        });
    }

    static void waitInEachWay() throws InterruptedException {
        waiter("timed out", 5).join();

        Thread interrupted = Virtual.await(waiter("interrupted", 60_000), Thread.State.TIMED_WAITING);
        synchronized (LOCK) {
            interrupted.interrupt();
            Virtual.await(interrupted, Thread.State.BLOCKED);
        }
        interrupted.join();

        Thread notified = Virtual.await(waiter("notified", 0), Thread.State.WAITING);
        synchronized (LOCK) {
            open = true;
            LOCK.notify();
            Virtual.await(notified, Thread.State.BLOCKED);
        }
        notified.join();
    }

    public static void main(String[] args) throws InterruptedException {
        contend();
        blockOnEntry();
        waitInEachWay();
    }
}

//> count 240
//> blocked in Monitors
//> entered, interrupted true, holds true
//> timed out holds true, flag false
//> interrupted holds true, flag false
//> interrupted: java.lang.InterruptedException
//> notified holds true, flag false
