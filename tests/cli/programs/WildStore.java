import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** Forges a reference and follows it, which no VM can survive for certain. */
public class WildStore {
    static class Box {
        Box next;
        long value;
    }

    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        Box box = new Box();
        unsafe.putLong(box, unsafe.objectFieldOffset(Box.class.getDeclaredField("next")), 1L << 62);
        box.next.value = 1;
    }
}
