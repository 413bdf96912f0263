// flags: -Xmx16m -XX:CollectEvery=40
// stderr: Exception in thread "main" java.lang.IllegalStateException: inside
import java.util.AbstractList;
import java.util.List;

// C's use of classes, methods, fields, exceptions and monitors.
public class Members {
    boolean z; byte b; char c; short s; int i; long j; float f; double d; Number l;
    static boolean sz; static byte sb; static char sc; static short ss; static int si; static long sj;
    static float sf; static double sd; static Number sl;

    boolean z() { return true; }
    byte b() { return -8; }
    char c() { return '\uffee'; }
    short s() { return -300; }
    int i() { return -70000; }
    long j() { return 1L << 40; }
    float f() { return 0.5f; }
    double d() { return 1e100; }
    Number l() { return 12; }
    static double twice(float f) { return 2 * f; }

    String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, float f1, float f2,
               float f3, float f4, float f5, float f6, float f7, double last) {
        return List.of(z, b, c, s, i, j, f, d, text, f1, f2, f3, f4, f5, f6, f7, last).toString();
    }

    static class Sub extends Members {
        @Override
        String all(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, float f1, float f2,
                   float f3, float f4, float f5, float f6, float f7, double last) {
            return "sub " + super.all(z, b, c, s, i, j, f, d, text, f1, f2, f3, f4, f5, f6, f7, last);
        }
    }

    static class Made {
        int value = 1;
        Made(int value) { this.value = value; }
        @Override public String toString() { return "made " + value; }
        static native int version();
    }

    static native double sum(boolean z, byte b, char c, short s, int i, long j, float f, double d, long last);
    static native boolean narrow(boolean z);
    static native byte narrow(int[] array);
    static native float hälf_of(float f);
    native Object callAll(int form);
    native double copyAll();
    static native Object make(Class<?> cls, boolean constructs);
    static native Class<?> find(String name);
    static native void lack(int what);
    static native Object reflect(Object member, boolean isField);
    static native String relate(Class<?> first, Class<?> second);
    static native Class<?> define(ClassLoader loader, byte[] file);
    static native void register(Class<?> cls, boolean wanted);
    static native int recurse(int depth);
    static native void rethrow(Runnable task, boolean describes);
    static native int lock(Object object, boolean enters);

    static void show(String label, Library.Step step) { Library.show(label, step); }

    public static void main(String[] args) throws Exception {
        show("before", () -> narrow(true));
        Library.load("members");
        show("arguments", () -> sum(true, (byte) -2, '\uffff', (short) -4, 5, 1L << 33, 0.5f, 0.25, -7));
        show("names", () -> narrow(true) + " " + narrow(new int[3]) + " " + hälf_of(3));
        for (int form : new int[] {0, 1, 2, 3}) show("form " + form, () -> new Sub().callAll(form));
        show("fields", () -> new Members().copyAll() + " " + List.of(sz, sb, (int) sc, ss, si, sj, sf, sd, sl));
        show("made", () -> make(Made.class, true) + ", " + make(Made.class, false));
        show("abstract", () -> make(AbstractList.class, false));
        for (String name : List.of("[[LMembers;", "java.lang.String", "Absent")) show("find", () -> find(name));
        for (int what : new int[] {0, 1, 2, 3, 4, 5, 6}) show("lack", () -> { lack(what); return null; });
        show("reflect", () -> List.of(reflect(Members.class.getDeclaredField("l"), true),
            reflect(Members.class.getDeclaredMethod("l"), false), reflect(Made.class.getDeclaredConstructors()[0], false)));
        show("relate", () -> List.of(relate(Sub.class, Members.class), relate(List.class, Object.class), relate(int.class, int.class)));
        byte[] file = Members.class.getResourceAsStream("Members$Made.class").readAllBytes();
        show("define", () -> define(new ClassLoader(null) {}, file) != Made.class);
        register(Made.class, true);
        show("registered", () -> Integer.toHexString(Made.version()));
        register(Made.class, false);
        show("unregistered", Made::version);
        Thread small = new Thread(null, () -> show("recursion", () -> recurse(0)), "small", 200_000);
        small.start();
        small.join();
        for (boolean describes : new boolean[] {false, true})
            show("rethrow", () -> { rethrow(() -> { throw new IllegalStateException("inside"); }, describes); return null; });

        Object lock = new Object();
        show("enter", () -> lock(lock, true) + " " + Thread.holdsLock(lock));
        show("exit", () -> lock(lock, false) + " " + Thread.holdsLock(lock));
        show("exit", () -> lock(lock, false));
    }
}

//> before: [java.lang.UnsatisfiedLinkError: 'boolean Members.narrow(boolean)']
//> arguments: [8.59000012075E9]
//> names: [true -3 1.5]
//> form 0: [sub [true, -2, c, -4, 5, -6000000000000, 7.5, 8.25, text, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 9.5]]
//> form 1: [sub [true, -2, c, -4, 5, -6000000000000, 7.5, 8.25, text, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 9.5]]
//> form 2: [sub [true, -2, c, -4, 5, -6, 7.5, 8.25, text, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 9.5]]
//> form 3: [[true, -2, c, -4, 5, -6000000000000, 7.5, 8.25, text, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 9.5]]
//> fields: [3.5 [true, -8, 65518, -300, -70000, 1099511627776, 0.5, 1.0E100, 12]]
//> made: [made 9, made 0]
//> abstract: [java.lang.InstantiationException: java.util.AbstractList]
//> find: [class [[LMembers;]
//> find: [java.lang.NoClassDefFoundError: java.lang.String]
//> find: [java.lang.NoClassDefFoundError: Absent]
//> lack: [java.lang.NoSuchMethodError: LMembers;.twice(F)D]
//> lack: [java.lang.NoSuchMethodError: unheardOfAnywhere]
//> lack: [java.lang.NoSuchFieldError: Members.i J]
//> lack: [java.lang.NoSuchFieldError: i]
//> lack: [java.lang.NoSuchMethodError: Method 'double Members.twice(float)' is not declared as native]
//> lack: [java.lang.NoSuchMethodError: Method 'void Members.lack()' name or signature does not match]
//> lack: [java.io.IOException]
//> reflect: [[java.lang.Number Members.l, java.lang.Number Members.l(), Members$Made(int)]]
//> relate: [[1 1 0 0 1, 1 0 1 1 1, 1 0 1 0 1]]
//> define: [true]
//17> registered: [a0000]
//21> registered: [150000]
//25> registered: [180000]
//> unregistered: [java.lang.UnsatisfiedLinkError: 'int Members$Made.version()']
//> recursion: [java.lang.StackOverflowError]
//> rethrow: [java.lang.IllegalStateException: inside]
//> rethrow: [java.lang.IllegalStateException: inside]
//> enter: [0 true]
//> exit: [0 false]
//> exit: [java.lang.IllegalMonitorStateException: current thread is not owner]
