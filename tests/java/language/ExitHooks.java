// System.exit from a second thread: hooks run while other threads live on, finally blocks do not, and the status is 42.
// exit: 42
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.SynchronousQueue;

public class ExitHooks {
    interface Task { void run() throws Exception; }
    static Thread thread(String name, Task task) {
        return new Thread(() -> { try { task.run(); } catch (Exception e) { throw new RuntimeException(e); } }, name);
    }
    static void refused(String what, Runnable r) {
        try { r.run(); System.out.println(what + " accepted"); } catch (RuntimeException e) { System.out.println(what + ": " + e); }
    }
    static volatile long spins;

    public static void main(String[] args) throws Exception {
        Runtime runtime = Runtime.getRuntime();
        SynchronousQueue<String> questions = new SynchronousQueue<>(), answers = new SynchronousQueue<>();
        CountDownLatch firstDone = new CountDownLatch(1);
        Thread first = thread("first hook", () -> {
            questions.put("still there?");
            System.out.println(answers.take());
            refused("late hook", () -> runtime.addShutdownHook(new Thread()));
            firstDone.countDown();
            throw new Exception("a failing hook does not change the status");
        });
        Thread second = thread("second hook", () -> {
            firstDone.await();
            Thread.sleep(30);
            System.out.println(Thread.currentThread().getName() + " was waited for");
        });
        Thread removed = thread("removed", () -> System.out.println("must not run"));
        for (Thread hook : new Thread[] {second, removed, first}) runtime.addShutdownHook(hook);
        refused("same hook twice", () -> runtime.addShutdownHook(first));
        System.out.println("removed " + runtime.removeShutdownHook(removed) + " " + runtime.removeShutdownHook(removed));

        thread("spinner", () -> { while (true) spins++; }).start();
        thread("leaver", () -> {
            try { System.exit(42); } finally { System.out.println("must not run"); }
        }).start();
        try {
            answers.put("main answers '" + questions.take() + "' during shutdown");
            Thread.sleep(Long.MAX_VALUE);
        } finally {
            System.out.println("must not run");
        }
    }
}

//> same hook twice: java.lang.IllegalArgumentException: Hook previously registered
//> removed true false
//> main answers 'still there?' during shutdown
//> late hook: java.lang.IllegalStateException: Shutdown in progress
//> second hook was waited for
