import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Watched WHAT: what a program can see of the collectors, and ask of them. */
public class Watched {
    static final CountDownLatch finalized = new CountDownLatch(1);
    static Object kept;

    static class Spare {}

    static class Mortal {
        final StringBuilder will = new StringBuilder("all to my heirs");

        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() {
            System.out.println(will);
            finalized.countDown();
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "finalizer" -> finalizer();
            case "peak" -> peak();
            case "verbose" -> verbose();
            default -> fillClassSpace();
        }
    }

    static void finalizer() throws InterruptedException {
        new Mortal();
        do {
            for (int i = 0; i < 1000; i++) kept = new byte[4096];
        } while (!finalized.await(10, TimeUnit.MILLISECONDS));
        System.out.println("full collections: " + ManagementFactory.getGarbageCollectorMXBeans().get(1).getCollectionCount());
    }

    static void peak() {
        for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
            if (!pool.getName().equals("Tenured Gen")) continue;
            kept = new byte[8 << 20];
            System.gc();
            kept = null;
            System.gc();
            System.out.println(pool.getPeakUsage().getUsed() > 8 << 20);
            pool.resetPeakUsage();
            System.out.println(pool.getPeakUsage().getUsed() > 8 << 20);
        }
    }

    static byte[] spare() throws IOException { return Watched.class.getResourceAsStream("Watched$Spare.class").readAllBytes(); }

    static Class<?> define(byte[] bytes) throws IllegalAccessException {
        return MethodHandles.lookup().defineHiddenClass(bytes, false).lookupClass();
    }

    static void verbose() throws Exception {
        define(spare());
        for (boolean verbose : new boolean[] {true, false}) {
            ManagementFactory.getMemoryMXBean().setVerbose(verbose);
            ManagementFactory.getClassLoadingMXBean().setVerbose(verbose);
            System.gc();
        }
    }

    static void fillClassSpace() throws Exception {
        byte[] bytes = spare();
        List<Class<?>> classes = new ArrayList<>();
        try {
            while (true) classes.add(define(bytes));
        } catch (OutOfMemoryError e) {
            classes.clear();
            System.out.println(e.getMessage());
        }
    }
}
