// query: SELECT escape_state FROM objects WHERE class = 'IntrinsicsInTraces$Hashed' => arg
// query: SELECT escape_state, shared FROM objects WHERE class = 'IntrinsicsInTraces$Swapped' => global,1
// query: SELECT escape_state, shared FROM objects WHERE class = 'IntrinsicsInTraces$Copied' => global,1
// query: SELECT fate, lifetime_bytes FROM objects WHERE class = 'IntrinsicsInTraces$Overwritten' => dead,1016
import sun.misc.Unsafe;

// What C does in place of bytecode is tracked as the bytecode would be.
public class IntrinsicsInTraces {
    static class Hashed {}
    static class Swapped {}
    static class Copied {}
    static class Overwritten {}

    static final Object[] SLOTS = new Object[3];

    public static void main(String[] args) {
        Unsafe unsafe = UnsafeAccess.U;
        long first = Unsafe.ARRAY_OBJECT_BASE_OFFSET;
        System.identityHashCode(new Hashed());
        unsafe.compareAndSwapObject(SLOTS, first, null, new Swapped());
        System.arraycopy(new Object[] {new Copied()}, 0, SLOTS, 1, 1);
        Object[] nothing = new Object[1];
        SLOTS[2] = new Overwritten();
        byte[] meanwhile = new byte[1000];
        System.arraycopy(nothing, 0, SLOTS, 2, 1);
        System.out.println(meanwhile.length);
    }
}

//> 1000
