import sun.misc.Unsafe;

// Each of these would crash HotSpot or damage its heap, so the expected output is Tenure's own.
public class UnsafeFaults {
    static final Unsafe U = UnsafeAccess.U;

    static void refused(String label, Outcome.Step step) throws Throwable {
        try {
            step.run();
            System.out.println(label + " was allowed");
        } catch (InternalError e) {
            System.out.println(label + " refused");
        }
    }

    public static void main(String[] args) throws Throwable {
        UnsafeAccess o = new UnsafeAccess();
        refused("null address", () -> U.getInt(0));
        refused("wild address", () -> U.putLong(-8, 1));
        refused("wild copy", () -> U.copyMemory(U.allocateMemory(8), 1L << 50, 8));
        refused("double free", () -> { long block = U.allocateMemory(8); U.freeMemory(block); U.freeMemory(block); });
        refused("number as reference", () -> U.getObject(o, UnsafeAccess.offset("ratio")));
        refused("reference as number", () -> U.putInt(o, UnsafeAccess.offset("link"), 12345));
        refused("reference in native memory", () -> U.getObject(null, U.allocateMemory(8)));
        refused("class word", () -> U.putInt(o, 8, 1));
        refused("array length", () -> U.putInt(new byte[1], 12, 1000));
        refused("past an array", () -> U.getObject(new Object[1], Unsafe.ARRAY_OBJECT_BASE_OFFSET + 4));
        refused("before an array", () -> U.putObject(new Object[1], 8, o));
        refused("long fill", () -> U.setMemory(new byte[8], Unsafe.ARRAY_BYTE_BASE_OFFSET, 1 << 20, (byte) 1));
        System.gc();
    }
}

//> null address refused
//> wild address refused
//> wild copy refused
//> double free refused
//> number as reference refused
//> reference as number refused
//> reference in native memory refused
//> class word refused
//> array length refused
//> past an array refused
//> before an array refused
//> long fill refused
