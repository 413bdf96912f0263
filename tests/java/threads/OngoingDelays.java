import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;

/** Blocked and waited times include the delay that a thread is still in. */
public class OngoingDelays {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private static void report(Thread thread, Thread.State state) throws InterruptedException {
        while (thread.getState() != state) Thread.sleep(1);
        THREADS.setThreadContentionMonitoringEnabled(true); // starts the times from zero
        Thread.sleep(200);
        ThreadInfo info = THREADS.getThreadInfo(thread.getId());
        System.out.println(state + ": blocked " + (info.getBlockedTime() > 100) + ", waited " + (info.getWaitedTime() > 100));
        THREADS.setThreadContentionMonitoringEnabled(false);
    }

    public static void main(String[] args) throws InterruptedException {
        Object lock = new Object();
        Thread worker = new Thread(() -> {
            synchronized (lock) {
                try {
                    lock.wait();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        });
        synchronized (lock) {
            worker.start();
            report(worker, Thread.State.BLOCKED);
        }
        report(worker, Thread.State.WAITING);
        synchronized (lock) {
            lock.notify();
            report(worker, Thread.State.BLOCKED);
        }
    }
}

//> BLOCKED: blocked true, waited false
//> WAITING: blocked false, waited true
//> BLOCKED: blocked true, waited false
