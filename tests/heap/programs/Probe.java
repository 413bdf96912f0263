import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** How the test programs look at the heap, on Tenure and on HotSpot alike. */
final class Probe {
    static final Unsafe UNSAFE = unsafe();
    private static final Object[] HOLDER = new Object[1];
    static Object garbage;

    /** Apart from the rest, since loading the beans takes time and memory. */
    static final class Beans {
        static final GarbageCollectorMXBean YOUNG = collector("Copy"), FULL = collector("MarkSweepCompact");
        static final MemoryPoolMXBean EDEN = pool("Eden Space"), SURVIVOR = pool("Survivor Space"), OLD = pool("Tenured Gen");

        private static GarbageCollectorMXBean collector(String name) {
            for (GarbageCollectorMXBean bean : ManagementFactory.getGarbageCollectorMXBeans()) {
                if (bean.getName().equals(name)) return bean;
            }
            throw new AssertionError(name);
        }

        private static MemoryPoolMXBean pool(String name) {
            for (MemoryPoolMXBean bean : ManagementFactory.getMemoryPoolMXBeans()) {
                if (bean.getName().equals(name)) return bean;
            }
            throw new AssertionError(name);
        }
    }

    private static Unsafe unsafe() {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static long markWord(Object object) {
        return UNSAFE.getLong(object, 0L);
    }

    static int age(Object object) {
        return (int) (markWord(object) >>> 3) & 15;
    }

    /** With compressed references only. */
    static long address(Object object) {
        HOLDER[0] = object;
        long address = Integer.toUnsignedLong(UNSAFE.getInt(HOLDER, (long) Unsafe.ARRAY_OBJECT_BASE_OFFSET)) * 8;
        HOLDER[0] = null;
        return address;
    }

    /** Allocates garbage until one more young collection has run. */
    static void collectYoung() {
        long before = Beans.YOUNG.getCollectionCount();
        while (Beans.YOUNG.getCollectionCount() == before) garbage = new byte[8192];
        garbage = null;
    }
}
