import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** What the other programs of the tour use to look inside the heap. */
final class Inside {
    private static final Unsafe UNSAFE = unsafe();
    static Object garbage;

    private static Unsafe unsafe() {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The first eight bytes of the object's header. */
    static long markWord(Object object) {
        return UNSAFE.getLong(object, 0L);
    }

    /** The 32 bits that a field holds when it refers to the object. */
    static int reference(Object object) {
        return UNSAFE.getInt(new Object[] {object}, (long) Unsafe.ARRAY_OBJECT_BASE_OFFSET);
    }

    /** Allocates garbage until a young collection has run. */
    static void fillEden() {
        WeakReference<Object> sentinel = new WeakReference<>(new Object());
        while (!sentinel.refersTo(null)) garbage = new byte[1024];
        garbage = null;
    }
}
