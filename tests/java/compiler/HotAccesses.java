// flags: -Xmn1m
// flags 25: -Xmn1m -XX:+UseCompactObjectHeaders
import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.nio.*;
import java.util.concurrent.atomic.*;

// The intrinsics that compiled code does in line, on fields, statics, elements and native memory.
public class HotAccesses {
    static final VarHandle SMALL, COUNT, NAME, TOTAL;
    static {
        try {
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            SMALL = lookup.findVarHandle(HotAccesses.class, "small", byte.class);
            COUNT = lookup.findVarHandle(HotAccesses.class, "count", long.class);
            NAME = lookup.findVarHandle(HotAccesses.class, "name", Object.class);
            TOTAL = lookup.findStaticVarHandle(HotAccesses.class, "total", int.class);
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static int total;
    byte small;
    long count;
    Object name;

    long turn(int i, AtomicReferenceArray<Object> slots, AtomicLongArray longs, ByteBuffer buffer, WeakReference<Object> weak) {
        SMALL.setRelease(this, (byte) i);
        long sum = small + (byte) SMALL.getAcquire(this) + count;
        sum += (long) COUNT.getAndAdd(this, (long) i << 20) + count + (int) TOTAL.getAndAdd(i);
        Object fresh = i % 3 == 0 ? null : i % 3 == 1 ? "\u0100" + i : new int[1];
        sum += NAME.compareAndSet(this, (Object) null, fresh) ? 1 : 2;
        if (name instanceof String text) sum += text.charAt(0) + text.length();
        if (i % 5 == 0) sum += NAME.getAndSet(this, (Object) null) == null ? 3 : 4;
        sum += CharSequence.class.isInstance(slots.getAndSet(i % slots.length(), fresh)) ? 5 : 6;
        sum += longs.compareAndSet(i % longs.length(), 0, sum) ? 7 : longs.getAndSet(i % longs.length(), 0);
        buffer.putInt(i % 13, i * 77).putShort(14, (short) -i).order(i % 2 == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        return sum + buffer.getLong(i % 9) + buffer.getChar(14) + buffer.getShort(14) + (weak.refersTo(name) ? 8 : 9);
    }

    public static void main(String[] args) {
        HotAccesses subject = new HotAccesses();
        AtomicReferenceArray<Object> slots = new AtomicReferenceArray<>(300);
        AtomicLongArray longs = new AtomicLongArray(70);
        ByteBuffer[] buffers = {ByteBuffer.allocate(16), ByteBuffer.allocate(16), ByteBuffer.allocateDirect(16)};
        WeakReference<Object> weak = new WeakReference<>(null);
        System.gc(); // so that the stores need cards
        long hash = 0;
        for (int i = 0; i < 40_000; i++) hash = hash * 31 + subject.turn(i, slots, longs, buffers[i % 3], weak);
        System.out.println(hash);
    }
}

//> 3768198064502051450
