import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** What the programs of this suite share. */
final class Threads {
    interface Task { void run() throws Exception; }

    private Threads() {}

    static Thread start(String name, Task task) {
        Thread thread = new Thread(() -> {
            try { task.run(); } catch (Exception e) { throw new AssertionError(e); }
        }, name);
        thread.start();
        return thread;
    }

    static void await(Thread thread, Thread.State state) {
        while (thread.getState() != state) Thread.yield();
    }

    static void attempt(String label, Task task) {
        try {
            task.run();
            System.out.println(label + ": returned");
        } catch (Exception e) {
            System.out.println(label + ": " + e);
        }
    }

    static final class Marks {
        private static final Unsafe UNSAFE;

        static {
            try {
                Field field = Unsafe.class.getDeclaredField("theUnsafe");
                field.setAccessible(true);
                UNSAFE = (Unsafe) field.get(null);
            } catch (ReflectiveOperationException e) {
                throw new AssertionError(e);
            }
        }

        static String state(Object object) {
            long mark = UNSAFE.getLong(object, 0L);
            if ((mark & 7) == 5) return (mark >>> 10 == 0 ? "biasable" : "biased").concat(" in epoch ").concat(String.valueOf(mark >> 8 & 3));
            return (mark & 3) == 0 ? "thin" : (mark & 3) == 2 ? "inflated" : "unlocked";
        }
    }
}
