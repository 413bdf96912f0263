// What ThreadMXBean reports of threads that hold, wait and block.
import java.lang.management.ManagementFactory;
import java.lang.management.MonitorInfo;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;

public class ThreadBean {
    static final class Outer {}
    static final class Inner {}

    static final Object OUTER = new Outer(), INNER = new Inner();
    static final ReentrantLock LOCK = new ReentrantLock();
    static final com.sun.management.ThreadMXBean BEAN = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    static byte[] kept;

    static void hold() throws InterruptedException {
        LOCK.lock();
        synchronized (OUTER) { await(); }
        LOCK.unlock();
    }

    static void await() throws InterruptedException {
        synchronized (INNER) { INNER.wait(); }
    }

    static void describe(Thread thread) {
        ThreadInfo info = BEAN.getThreadInfo(new long[] {thread.getId()}, true, true)[0];
        System.out.println(info.getThreadName() + " " + info.getThreadState() + " on " + info.getLockInfo().getClassName()
            + " of " + info.getLockOwnerName() + ", waited " + info.getWaitedCount() + " for " + info.getWaitedTime()
            + ", synchronizers " + info.getLockedSynchronizers().length);
        for (MonitorInfo monitor : info.getLockedMonitors()) {
            System.out.println("  holds " + monitor.getClassName() + " at depth " + monitor.getLockedStackDepth());
        }
    }

    public static void main(String[] args) throws Exception {
        long started = BEAN.getTotalStartedThreadCount();
        Thread holder = Threads.start("holder", ThreadBean::hold);
        Threads.await(holder, Thread.State.WAITING);
        Thread blocked = Threads.start("blocked", () -> { synchronized (OUTER) { kept = null; } });
        Threads.await(blocked, Thread.State.BLOCKED);
        Thread parked = Threads.start("parked", () -> { LOCK.lock(); LOCK.unlock(); });
        Threads.await(parked, Thread.State.WAITING);
        for (Thread thread : new Thread[] {holder, blocked, parked}) describe(thread);
        System.out.println("started " + (BEAN.getTotalStartedThreadCount() - started) + ", deadlocked " + Arrays.toString(BEAN.findDeadlockedThreads()));
        System.out.println("frames " + BEAN.getThreadInfo(holder.getId(), 2).getStackTrace().length + ", listed "
            + Arrays.stream(BEAN.dumpAllThreads(false, false)).filter(info -> info.getThreadId() == parked.getId()).count());
        synchronized (INNER) { INNER.notify(); }
        for (Thread thread : new Thread[] {holder, blocked, parked}) thread.join();

        long id = Thread.currentThread().getId(), cpu = BEAN.getCurrentThreadCpuTime(), bytes = BEAN.getThreadAllocatedBytes(id);
        for (int i = 0; i < 1000; i++) kept = new byte[984];
        System.out.println("allocated kB " + (BEAN.getThreadAllocatedBytes(id) - bytes) / 10_000 * 10 + ", used CPU " + (BEAN.getCurrentThreadCpuTime() > cpu));
    }
}

//> holder WAITING on ThreadBean$Inner of null, waited 1 for -1, synchronizers 1
//17>   holds ThreadBean$Outer at depth 3
//21 25>   holds ThreadBean$Outer at depth 4
//> blocked BLOCKED on ThreadBean$Outer of holder, waited 0 for -1, synchronizers 0
//> parked WAITING on java.util.concurrent.locks.ReentrantLock$NonfairSync of holder, waited 1 for -1, synchronizers 0
//> started 3, deadlocked null
//> frames 2, listed 1
//> allocated kB 1000, used CPU true
