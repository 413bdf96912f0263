import java.util.concurrent.*;

// Threads that attach, and calls that block or spin while the other threads go on.
public class Visitors {
    static final BlockingQueue<Thread> visitors = new LinkedBlockingQueue<>();
    static volatile boolean stopped;
    static String gift;

    static native void invite(ThreadGroup group);
    static native void seeOff();
    static native int detach();
    static native int count();
    static native void await();
    static native void signal();
    static native void spinUntilStopped();

    static void visited() {
        Thread self = Thread.currentThread();
        System.out.println(self.getName() + " in " + self.getThreadGroup().getName() + ", daemon " + self.isDaemon()
            + ", count " + count() + ", detach " + detach());
        self.setUncaughtExceptionHandler((thread, e) -> System.out.println("uncaught " + e.getMessage()));
        visitors.add(self);
        throw new IllegalStateException("at the door");
    }

    static void receive(ThreadGroup group) throws Exception {
        invite(group);
        Thread visitor = visitors.take();
        seeOff();
        synchronized (Visitors.class) {
            System.out.println(visitor.getState() + " " + gift);
        }
    }

    // Virtual where there are such.
    static ExecutorService pool() throws Exception {
        if (Runtime.version().feature() < 21) return Executors.newCachedThreadPool();
        return (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }

    public static void main(String[] args) throws Exception {
        Library.load("visitors");
        receive(null);
        receive(new ThreadGroup("lobby"));

        FutureTask<Integer> counter = new FutureTask<>(() -> {
            for (int i = 0; i < 999; i++, Thread.yield()) count();
            return count();
        });
        new Thread(counter).start();
        for (int i = 0; i < 99; i++, Thread.yield()) count();
        System.out.println("each counts alone: " + count() + " " + counter.get());

        ExecutorService pool = pool();
        Future<?> waiter = pool.submit(Visitors::await);
        Thread.sleep(5);
        System.gc();
        System.out.println("done early: " + waiter.isDone());
        signal();
        waiter.get();
        pool.submit(() -> {
            Thread.sleep(5);
            return stopped = true;
        });
        spinUntilStopped();
        pool.shutdown();

        Thread stuck = new Thread(Visitors::await);
        stuck.setDaemon(true);
        stuck.start();
        Thread.sleep(5);
        System.out.println(stuck.isAlive());
    }
}

//> Thread-0 in main, daemon false, count 1, detach -1
//> uncaught at the door
//> TERMINATED flowers
//> guest in lobby, daemon true, count 1, detach -1
//> uncaught at the door
//> TERMINATED flowers
//> each counts alone: 100 1000
//> done early: false
//> true
