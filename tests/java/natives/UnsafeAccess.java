// flags:
// flags: -XX:-UseCompressedOops --schedule random
import java.lang.reflect.Field;
import java.nio.*;
import sun.misc.Unsafe;

// Unsafe on fields, statics, arrays and native memory.
public class UnsafeAccess extends Outcome {
    static final Unsafe U = unsafe();
    static Object shared = "static";
    static long total = 40;
    byte small = -3; int count = -1; double ratio; Object link;

    static Unsafe unsafe() {
        try {
            Field field = Unsafe.class.getDeclaredField("theUnsafe");
            field.setAccessible(true);
            return (Unsafe) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static long offset(String name) throws Exception { return U.objectFieldOffset(UnsafeAccess.class.getDeclaredField(name)); }

    public static void main(String[] args) throws Exception {
        UnsafeAccess o = new UnsafeAccess();
        show("byte", () -> U.getByte(o, offset("small")));
        show("compare", () -> U.compareAndSwapInt(o, offset("count"), 0, 5) + " " + U.compareAndSwapInt(o, offset("count"), -1, -2));
        show("add", () -> U.getAndAddInt(o, offset("count"), 3) + " " + o.count);
        show("double", () -> { U.putDouble(o, offset("ratio"), -0.25); return o.ratio; });
        show("link", () -> U.getAndSetObject(o, offset("link"), "first") + " " + U.compareAndSwapObject(o, offset("link"), "first", o) + " " + (o.link == o));
        Field sharedField = UnsafeAccess.class.getDeclaredField("shared"), totalField = UnsafeAccess.class.getDeclaredField("total");
        show("static", () -> U.getObject(U.staticFieldBase(sharedField), U.staticFieldOffset(sharedField)));
        show("static long", () -> U.getAndAddLong(U.staticFieldBase(totalField), U.staticFieldOffset(totalField), 2) + " " + total);
        show("not an instance field", () -> offset("total"));
        show("unconstructed", () -> ((UnsafeAccess) U.allocateInstance(UnsafeAccess.class)).count);
        for (Class<?> c : new Class<?>[] {Runnable.class, Class.class, int[].class}) show("allocate", () -> U.allocateInstance(c));
        attempt("throw", () -> U.throwException(new java.io.IOException("checked")));

        long block = U.allocateMemory(16);
        U.setMemory(block, 16, (byte) 0x81);
        U.putShort(block + 1, (short) -2);
        long grown = U.reallocateMemory(block, 1 << 20);
        byte[] bytes = new byte[5];
        U.copyMemory(null, grown, bytes, Unsafe.ARRAY_BYTE_BASE_OFFSET, 5);
        show("native", () -> new Object[] {bytes, (int) U.getChar(grown + 1), U.getLong(grown + 3)});
        U.freeMemory(grown);
        ByteBuffer swapped = ByteBuffer.allocateDirect(32).order(ByteOrder.BIG_ENDIAN);
        swapped.asIntBuffer().put(new int[] {1, 2, 3, 4, 5, 6, 7, 0x01020304});
        show("swapped", () -> swapped.get(3) + " " + swapped.get(28));
    }
}

//> byte: -3
//> compare: false true
//> add: -2 1
//> double: -0.25
//> link: null true true
//> static: static
//> static long: 40 42
//> not an instance field: java.lang.IllegalArgumentException
//> unconstructed: 0
//> allocate: java.lang.InstantiationException: java.lang.Runnable
//> allocate: java.lang.IllegalAccessException: java.lang.Class
//> allocate: java.lang.InstantiationException: [I
//> throw: java.io.IOException: checked
//> native: [[-127, -2, -1, -127, -127], 65534, -9114861777597660799]
//> swapped: 1 1
