// Hand-built classes: each kind of linkage error is thrown at the right moment, and hidden classes behave as specified.
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Function;

public class Linkage {
    private static String secret = "nest secret";
    static final String FIXED = String.valueOf(1);
    sealed interface Closed permits Only {}
    record Only() implements Closed {}
    static final String OBJECT = "java/lang/Object", STRING = "Ljava/lang/String;";
    static final int NULL = 0x01, DUP = 0x59, ARETURN = 0xb0, GETSTATIC = 0xb2, PUTSTATIC = 0xb3, GETFIELD = 0xb4,
        VIRTUAL = 0xb6, SPECIAL = 0xb7, STATIC = 0xb8, INTERFACE = 0xb9, NEW = 0xbb;

    /** Writes a class with a constructor and `public static Object run()` holding the given code. */
    static class Asm {
        final ByteBuffer pool = ByteBuffer.allocate(2048), body = ByteBuffer.allocate(2048);
        int entries = 1;
        int utf(String s) { pool.put((byte) 1).putShort((short) s.length()).put(s.getBytes()); return entries++; }
        int add(int tag, int... refs) { pool.put((byte) tag); for (int r : refs) pool.putShort((short) r); return entries++; }
        int cls(String name) { return add(7, utf(name)); }
        int ref(int tag, String owner, String name, String type) { return add(tag, cls(owner), add(12, utf(name), utf(type))); }
        void u2(int... values) { for (int v : values) body.putShort((short) v); }
        void method(int access, String name, String type, int... code) {
            u2(access, utf(name), utf(type), 1, utf("Code"), 0, code.length + 12, 3, 1, 0, code.length);
            for (int b : code) body.put((byte) b);
            u2(0, 0);
        }
        static byte[] build(String name, String parent, String face, Function<Asm, int[]> code) {
            Asm a = new Asm();
            a.u2(0x21, a.cls(name), a.cls(parent), 1, a.cls(face), 0, 2);
            a.method(1, "<init>", "()V", 0x2a, SPECIAL, 0, a.ref(10, parent, "<init>", "()V"), 0xb1);
            a.method(9, "run", "()Ljava/lang/Object;", code.apply(a));
            a.u2(0);
            return ByteBuffer.allocate(10 + a.pool.position() + a.body.position())
                .putInt(0xCAFEBABE).putInt(61).putShort((short) a.entries).put(a.pool.flip()).put(a.body.flip()).array();
        }
    }
    static int[] code(int... bytes) { return bytes; }
    static byte[] shape(String name, String parent, String face) { return Asm.build(name, parent, face, a -> code(NULL, ARETURN)); }
    static void define(String label, byte[] bytes) throws Exception {
        Class<?> c;
        try { c = MethodHandles.lookup().defineClass(bytes); }
        catch (LinkageError e) { System.out.println(label + ": defining throws " + e.getClass().getName()); return; }
        System.out.println(label + ": " + run(c) + ", again " + run(c));
    }
    static Object run(Class<?> c) throws Exception {
        try { return c.getMethod("run").invoke(null); } catch (InvocationTargetException e) { return e.getCause().getClass().getName(); }
    }
    static void use(String name, Function<Asm, int[]> code) throws Exception {
        define(name, Asm.build(name, OBJECT, "java/lang/Runnable", code));
    }

    public static void main(String[] args) throws Exception {
        use("Fine", a -> code(GETSTATIC, 0, a.ref(9, "Linkage", "FIXED", STRING), ARETURN));
        use("UnreachedBadRef", a -> { a.ref(9, "Gone", "x", "I"); return code(NULL, ARETURN); });
        use("NoClass", a -> code(GETSTATIC, 0, a.ref(9, "Gone", "x", STRING), ARETURN));
        use("WrongFieldType", a -> code(GETSTATIC, 0, a.ref(9, "Linkage", "FIXED", "[I"), ARETURN));
        use("NoMethod", a -> code(STATIC, 0, a.ref(10, "Linkage", "gone", "()" + STRING), ARETURN));
        use("PrivateField", a -> code(GETSTATIC, 0, a.ref(9, "Linkage", "secret", STRING), ARETURN));
        use("FinalField", a -> code(NULL, DUP, PUTSTATIC, 0, a.ref(9, "Linkage", "FIXED", STRING), ARETURN));
        use("NotExported", a -> code(STATIC, 0, a.ref(10, "jdk/internal/misc/VM", "isBooted", "()Z"), NULL, ARETURN));
        use("StaticAsInstance", a -> code(NULL, GETFIELD, 0, a.ref(9, "Linkage", "FIXED", STRING), ARETURN));
        use("InstanceAsStatic", a -> code(STATIC, 0, a.ref(10, OBJECT, "toString", "()" + STRING), ARETURN));
        use("InterfaceAsClass", a -> code(NULL, VIRTUAL, 0, a.ref(10, "java/lang/Runnable", "run", "()V"), NULL, ARETURN));
        use("NewAbstract", a -> code(NEW, 0, a.cls("java/lang/Number"), NULL, ARETURN));
        use("Unimplemented", a -> code(NEW, 0, a.cls("Unimplemented"), DUP, SPECIAL, 0, a.ref(10, "Unimplemented", "<init>", "()V"),
            INTERFACE, 0, a.ref(11, "java/lang/Runnable", "run", "()V"), 1, 0, NULL, ARETURN));
        use("NotAnImplementer", a -> code(0x12, a.add(8, a.utf("text")),
            INTERFACE, 0, a.ref(11, "java/lang/Runnable", "run", "()V"), 1, 0, NULL, ARETURN));
        define("extends an interface", shape("S1", "java/lang/Runnable", "java/lang/Cloneable"));
        define("implements a class", shape("S2", OBJECT, "java/lang/Thread"));
        define("extends a final class", shape("S3", "java/lang/String", "java/lang/Cloneable"));
        define("extends itself", shape("S4", "S4", "java/lang/Cloneable"));
        define("not permitted", shape("S5", OBJECT, "Linkage$Closed"));
        define("missing parent", shape("S6", "Gone", "java/lang/Cloneable"));
        byte[] good = shape("S7", OBJECT, "java/lang/Cloneable"), future = good.clone();
        future[7] = (byte) (Runtime.version().feature() + 45);
        define("next version", future);
        define("truncated", Arrays.copyOf(good, good.length - 3));
        define("trailing bytes", Arrays.copyOf(good, good.length + 1));
        define("intact", good);

        byte[] peek = Asm.build("Peek", OBJECT, "java/lang/Cloneable", a ->
            code(GETSTATIC, 0, a.ref(9, "Linkage", "secret", STRING), ARETURN));
        Class<?> mate = MethodHandles.lookup().defineHiddenClass(peek, true, Lookup.ClassOption.NESTMATE).lookupClass();
        Class<?> stranger = MethodHandles.lookup().defineHiddenClass(peek, true).lookupClass();
        for (Class<?> c : new Class<?>[] {mate, stranger})
            System.out.println(run(c) + " " + c.isHidden() + " " + c.getName().startsWith("Peek/") + " "
                + (c.getNestHost() == Linkage.class));
        System.out.println("distinct names " + !mate.getName().equals(stranger.getName()));
        try { Class.forName("Peek"); } catch (ClassNotFoundException e) { System.out.println(e); }
    }
}

//> Fine: 1, again 1
//> UnreachedBadRef: null, again null
//> NoClass: java.lang.NoClassDefFoundError, again java.lang.NoClassDefFoundError
//> WrongFieldType: java.lang.NoSuchFieldError, again java.lang.NoSuchFieldError
//> NoMethod: java.lang.NoSuchMethodError, again java.lang.NoSuchMethodError
//> PrivateField: java.lang.IllegalAccessError, again java.lang.IllegalAccessError
//> FinalField: java.lang.IllegalAccessError, again java.lang.IllegalAccessError
//> NotExported: java.lang.IllegalAccessError, again java.lang.IllegalAccessError
//> StaticAsInstance: java.lang.IncompatibleClassChangeError, again java.lang.IncompatibleClassChangeError
//> InstanceAsStatic: java.lang.IncompatibleClassChangeError, again java.lang.IncompatibleClassChangeError
//> InterfaceAsClass: java.lang.IncompatibleClassChangeError, again java.lang.IncompatibleClassChangeError
//> NewAbstract: java.lang.InstantiationError, again java.lang.InstantiationError
//> Unimplemented: java.lang.AbstractMethodError, again java.lang.AbstractMethodError
//> NotAnImplementer: java.lang.IncompatibleClassChangeError, again java.lang.IncompatibleClassChangeError
//> extends an interface: defining throws java.lang.IncompatibleClassChangeError
//> implements a class: defining throws java.lang.IncompatibleClassChangeError
//> extends a final class: defining throws java.lang.IncompatibleClassChangeError
//> extends itself: defining throws java.lang.ClassCircularityError
//> not permitted: defining throws java.lang.IncompatibleClassChangeError
//> missing parent: defining throws java.lang.NoClassDefFoundError
//> next version: defining throws java.lang.UnsupportedClassVersionError
//> truncated: defining throws java.lang.ClassFormatError
//> trailing bytes: defining throws java.lang.ClassFormatError
//> intact: null, again null
//> nest secret true true true
//> java.lang.IllegalAccessError true true false
//> distinct names true
//> java.lang.ClassNotFoundException: Peek
