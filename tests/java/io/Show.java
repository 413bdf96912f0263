import java.util.concurrent.Callable;

/** Prints the value of a step, or the exception that it throws. */
final class Show {
    interface Action { void run() throws Exception; }

    static void value(String label, Callable<?> step) {
        try {
            System.out.println(label + ": " + step.call());
        } catch (Exception | LinkageError e) {
            System.out.println(label + ": " + e);
        }
    }

    static void outcome(String label, Action step) {
        value(label, () -> {
            step.run();
            return "done";
        });
    }

    /** Runs a step that blocks on another thread, then the one that releases it. */
    static void released(String label, Action blocking, java.util.function.Function<Thread, Action> release) throws Exception {
        Thread thread = new Thread(() -> outcome(label, blocking));
        thread.start();
        while (thread.isAlive() && !isInNativeIo(thread)) Thread.sleep(1);
        release.apply(thread).run();
        thread.join();
    }

    private static boolean isInNativeIo(Thread thread) {
        StackTraceElement[] stack = thread.getStackTrace();
        return stack.length > 0 && stack[0].isNativeMethod() && stack[0].getMethodName().matches("(read|accept|receive|wait|poll).*");
    }
}
