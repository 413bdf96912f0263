// An exception that escapes main gives exit status 1, but only after handlers, other threads and shutdown hooks have run.
// exit: 1
public class UncaughtExit {
    static void boom(String why) { throw new IllegalStateException(why); }
    static void report(String who, Thread t, Throwable e) {
        System.out.println(who + " got " + e + " from " + t.getName() + " alive=" + t.isAlive() + " current="
            + (t == Thread.currentThread())
            + " at " + e.getStackTrace()[0]);
    }
    static void run(Thread t) throws InterruptedException {
        t.start();
        t.join();
        System.out.println(t.getName() + " " + t.getState() + " group " + t.getThreadGroup());
    }

    public static void main(String[] args) throws Exception {
        run(new Thread(() -> boom("printed on stderr only"), "unhandled"));
        Thread.setDefaultUncaughtExceptionHandler((t, e) -> report("default", t, e));
        run(new Thread(() -> boom("one"), "plain"));

        Thread own = new Thread(() -> boom("two"), "own");
        own.setUncaughtExceptionHandler((t, e) -> { report("own", t, e); boom("a throwing handler is ignored"); });
        run(own);

        ThreadGroup group = new ThreadGroup("workers") {
            public void uncaughtException(Thread t, Throwable e) { report("group", t, e); super.uncaughtException(t, e); }
        };
        run(new Thread(group, () -> boom("three"), "grouped"));

        Thread main = Thread.currentThread();
        new Thread(() -> {
            try { main.join(); } catch (InterruptedException e) { throw new AssertionError(e); }
            System.out.println("survivor sees main " + main.getState());
        }).start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook runs last")));
        try {
            boom("from main");
        } finally {
            System.out.println("finally in main");
        }
    }
}

//> unhandled TERMINATED group null
//> default got java.lang.IllegalStateException: one from plain alive=true current=true at UncaughtExit.boom(UncaughtExit.java:4)
//> plain TERMINATED group null
//> own got java.lang.IllegalStateException: two from own alive=true current=true at UncaughtExit.boom(UncaughtExit.java:4)
//> own TERMINATED group null
//> group got java.lang.IllegalStateException: three from grouped alive=true current=true at UncaughtExit.boom(UncaughtExit.java:4)
//> default got java.lang.IllegalStateException: three from grouped alive=true current=true at UncaughtExit.boom(UncaughtExit.java:4)
//> grouped TERMINATED group null
//> finally in main
//> default got java.lang.IllegalStateException: from main from main alive=true current=true at UncaughtExit.boom(UncaughtExit.java:4)
//> survivor sees main TERMINATED
//> hook runs last
