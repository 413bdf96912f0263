// flags:
// flags: -Xmx16m -XX:CollectEvery=200
// query: SELECT count(*) FROM objects o JOIN sites s ON s.id = o.site_id WHERE o.class = 'ReflectiveCalls$Made' AND s.kind = 'reflection' => 2
import java.lang.reflect.*;

// The conversions and refusals of Method.invoke, Constructor.newInstance and reflect.Array.
public class ReflectiveCalls extends Outcome {
    interface Named { default String name() { return "default"; } }
    static class Base { String who() { return "base"; } private String own() { return "base's own"; } }
    static class Derived extends Base implements Named { String who() { return "derived"; } String own() { return "other"; } }
    static class Made { Made(int n) { if (n < 0) throw new IllegalStateException("negative"); } }
    abstract static class Abstract {}
    static class Broken { static int value = 1 / "".length(); static void touch() {} }

    static String widen(short s, int i, long j, float f, double d) { return s + " " + i + " " + j + " " + f + " " + d; }
    static char letter(char c, String text) { return c; }

    static void calls() throws Exception {
        Method widen = ReflectiveCalls.class.getDeclaredMethod("widen", short.class, int.class, long.class, float.class, double.class);
        show("widened", () -> widen.invoke(null, (byte) -1, 'x', -3, Long.MAX_VALUE, 0.1f));
        show("char to short", () -> widen.invoke(null, 'x', 1, 1, 1, 1));
        show("narrowed", () -> widen.invoke(null, (short) 1, 1L, 1, 1, 1));
        show("null primitive", () -> widen.invoke(null, null, 1, 1, 1, 1));
        show("count", () -> widen.invoke(null));
        Method letter = ReflectiveCalls.class.getDeclaredMethod("letter", char.class, String.class);
        show("char", () -> letter.invoke("ignored", 'q', null));
        show("byte to char", () -> letter.invoke(null, (byte) 1, ""));
        show("wrong reference", () -> letter.invoke(null, 'q', 1));
        Method who = Base.class.getDeclaredMethod("who");
        show("virtual", () -> who.invoke(new Derived()));
        show("private", () -> Base.class.getDeclaredMethod("own").invoke(new Derived()));
        show("interface", () -> Named.class.getMethod("name").invoke(new Derived()));
        show("array receiver", () -> Object.class.getMethod("getClass").invoke(new int[0]));
        show("no receiver", () -> { try { return who.invoke(null); } catch (NullPointerException e) { return "NPE"; } });
        show("wrong receiver", () -> who.invoke("text"));
        show("initializer", () -> Broken.class.getDeclaredMethod("touch").invoke(null));
        show("made", () -> Made.class.getDeclaredConstructor(int.class).newInstance(1).getClass());
        show("constructor throws", () -> Made.class.getDeclaredConstructor(int.class).newInstance(-1));
        show("abstract", () -> Abstract.class.getDeclaredConstructor().newInstance());
    }

    static void arrays() {
        int[] ints = {-7};
        show("boxed", () -> Array.get(new char[] {'c'}, 0));
        show("widened element", () -> Array.getDouble(ints, 0));
        show("narrowed element", () -> Array.getShort(ints, 0));
        show("boolean", () -> Array.getInt(new boolean[1], 0));
        show("boxes", () -> Array.getInt(new Integer[] {1}, 0));
        show("no array", () -> Array.getLength("text"));
        show("index", () -> Array.get(ints, 1));
        show("set", () -> { Array.set(ints, 0, 'A'); return ints; });
        show("set byte", () -> { Array.setByte(ints, 0, (byte) -2); return ints; });
        attempt("set long", () -> Array.setLong(ints, 0, 1));
        attempt("set null", () -> Array.set(ints, 0, null));
        attempt("set text", () -> Array.set(ints, 0, "text"));
        attempt("set element", () -> Array.set(new String[1], 0, 1));
        attempt("set in boxes", () -> Array.setInt(new Integer[1], 0, 1));
        show("grid", () -> Array.newInstance(long[].class, 2, 1));
        show("void", () -> Array.newInstance(void.class, 1));
        show("negative", () -> Array.newInstance(int.class, 0, -4));
        show("no dimensions", () -> Array.newInstance(int.class, new int[0]));
        show("deepest", () -> Array.newInstance(int.class, new int[255]).getClass().getName().length());
        show("too deep", () -> Array.newInstance(int[].class, new int[255]));
    }

    public static void main(String[] args) throws Exception {
        calls();
        arrays();
    }
}

//> widened: -1 120 -3 9.223372E18 0.10000000149011612
//> char to short: java.lang.IllegalArgumentException: argument type mismatch
//> narrowed: java.lang.IllegalArgumentException: argument type mismatch
//17> null primitive: java.lang.IllegalArgumentException
//21 25> null primitive: java.lang.IllegalArgumentException: java.lang.NullPointerException: Cannot invoke "java.lang.Number.shortValue()" because the return value of "sun.invoke.util.ValueConversions.primitiveConversion(sun.invoke.util.Wrapper, Object, boolean)" is null <- java.lang.NullPointerException: Cannot invoke "java.lang.Number.shortValue()" because the return value of "sun.invoke.util.ValueConversions.primitiveConversion(sun.invoke.util.Wrapper, Object, boolean)" is null
//17> count: java.lang.IllegalArgumentException: wrong number of arguments
//21 25> count: java.lang.IllegalArgumentException: wrong number of arguments: 0 expected: 5
//> char: q
//> byte to char: java.lang.IllegalArgumentException: argument type mismatch
//> wrong reference: java.lang.IllegalArgumentException: argument type mismatch
//> virtual: derived
//> private: base's own
//> interface: default
//> array receiver: class [I
//> no receiver: NPE
//17 21> wrong receiver: java.lang.IllegalArgumentException: object is not an instance of declaring class
//25> wrong receiver: java.lang.IllegalArgumentException: object of type java.lang.String is not an instance of ReflectiveCalls$Base
//> initializer: java.lang.ExceptionInInitializerError <- java.lang.ArithmeticException: / by zero
//> made: class ReflectiveCalls$Made
//> constructor throws: java.lang.reflect.InvocationTargetException <- java.lang.IllegalStateException: negative
//> abstract: java.lang.InstantiationException
//> boxed: c
//> widened element: -7.0
//> narrowed element: java.lang.IllegalArgumentException: argument type mismatch
//> boolean: java.lang.IllegalArgumentException: argument type mismatch
//> boxes: java.lang.IllegalArgumentException: Argument is not an array of primitive type
//> no array: java.lang.IllegalArgumentException: Argument is not an array
//> index: java.lang.ArrayIndexOutOfBoundsException
//> set: [65]
//> set byte: [-2]
//> set long: java.lang.IllegalArgumentException: argument type mismatch
//> set null: java.lang.IllegalArgumentException
//> set text: java.lang.IllegalArgumentException: argument type mismatch
//> set element: java.lang.IllegalArgumentException: array element type mismatch
//> set in boxes: java.lang.IllegalArgumentException: Argument is not an array of primitive type
//> grid: [[null], [null]]
//> void: java.lang.IllegalArgumentException
//> negative: java.lang.NegativeArraySizeException: -4
//> no dimensions: java.lang.IllegalArgumentException
//> deepest: 256
//> too deep: java.lang.IllegalArgumentException
