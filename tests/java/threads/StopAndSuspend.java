// java: 17
// Thread.stop reaches a thread wherever it is and releases its locks; a suspended thread makes no progress.
import java.util.concurrent.locks.LockSupport;

@SuppressWarnings({"deprecation", "removal"})
public class StopAndSuspend {
    static final Object LOCK = new Object();
    static volatile long progress;

    static void stopWhile(String doing, Thread.State state, Threads.Task task) throws Exception {
        progress = 0;
        Thread victim = Threads.start(doing, () -> {
            try {
                synchronized (LOCK) {
                    progress = 1;
                    task.run();
                }
            } catch (ThreadDeath death) {
                System.out.println("stopped while " + doing + ", holds the lock: " + Thread.holdsLock(LOCK));
            }
        });
        while (progress == 0) Thread.yield();
        Threads.await(victim, state);
        victim.stop();
        victim.join();
    }

    public static void main(String[] args) throws Exception {
        stopWhile("spinning", Thread.State.RUNNABLE, () -> { for (;;) progress++; });
        stopWhile("sleeping", Thread.State.TIMED_WAITING, () -> Thread.sleep(Long.MAX_VALUE));
        stopWhile("waiting", Thread.State.WAITING, () -> { for (;;) LOCK.wait(); });
        stopWhile("parked", Thread.State.WAITING, () -> { for (;;) LockSupport.park(); });

        Thread unborn = new Thread(() -> System.out.println("never"));
        unborn.stop();
        unborn.start();
        unborn.join();

        progress = 0;
        Thread counter = Threads.start("counter", () -> { while (!Thread.interrupted()) progress++; });
        while (progress == 0) Thread.yield();
        counter.suspend();
        long before = progress;
        Thread.sleep(5);
        System.out.println("stood still: " + (progress == before));
        counter.resume();
        while (progress == before) Thread.yield();
        counter.interrupt();
        counter.join();
        System.out.println("went on");
    }
}

//> stopped while spinning, holds the lock: false
//> stopped while sleeping, holds the lock: false
//> stopped while waiting, holds the lock: false
//> stopped while parked, holds the lock: false
//> stood still: true
//> went on
