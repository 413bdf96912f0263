// Runs two pieces of code on threads of their own, with nothing else between them.
final class Both {
    interface Work {
        void run() throws Throwable;
    }

    static Thread start(String name, Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (Throwable e) {
                e.printStackTrace();
                Runtime.getRuntime().halt(3);
            }
        }, name);
        thread.start();
        return thread;
    }

    // The second begins when the first is long done, which orders nothing.
    static void inTurn(Work first, Work second) throws InterruptedException {
        atOnce(first, () -> {
            Thread.sleep(2000);
            second.run();
        });
    }

    static void atOnce(Work first, Work second) throws InterruptedException {
        Thread one = start("one", first), two = start("two", second);
        one.join();
        two.join();
    }

    static void check(boolean holds) {
        if (!holds) throw new AssertionError();
    }
}
