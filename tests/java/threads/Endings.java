// An uncaught exception ends only its thread, the VM outlasts main, and a raised signal reaches its handler.
// exit: 1
// stderr: Exception in thread "main" java.lang.IllegalStateException: main gives up
// stderr: Exception: java.lang.ArithmeticException thrown from the UncaughtExceptionHandler in thread "doomed"
// query: SELECT name FROM threads WHERE id = 1 => main
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import sun.misc.Signal;

public class Endings {
    public static void main(String[] args) throws Exception {
        Thread doomed = new Thread(() -> { throw new IllegalStateException("first"); }, "doomed");
        doomed.setUncaughtExceptionHandler((thread, e) -> {
            System.out.println("handled " + e.getMessage() + " on " + Thread.currentThread().getName());
            throw new ArithmeticException("second");
        });
        doomed.start();
        doomed.join();

        CountDownLatch caught = new CountDownLatch(1);
        Signal.handle(new Signal("WINCH"), signal -> {
            System.out.println(Thread.currentThread().getName());
            caught.countDown();
        });
        Signal.raise(new Signal("WINCH"));
        System.out.println("in time: " + caught.await(10, TimeUnit.SECONDS));

        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        Threads.start("heir", () -> {
            main.join();
            System.out.println("main is " + main.getState());
        });
        throw new IllegalStateException("main gives up");
    }
}

//> handled first on doomed
//> SIGWINCH handler
//> in time: true
//> main is TERMINATED
//> hook
