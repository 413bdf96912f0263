// Method handles (lookup kinds, exact and generic invocation, combinators, call sites) and var handles (all access modes).
import java.lang.invoke.*;
import java.nio.ByteOrder;
import java.util.*;
import static java.lang.invoke.MethodHandles.*;
import static java.lang.invoke.MethodType.methodType;

public class Handles {
    static long total = 5;
    byte small = 126; double real = -0.0; String text = "a"; final int fixed = Integer.parseInt("1");
    static String mix(int a, long b, double c, Object d) { return a + "/" + b + "/" + c + "/" + d; }
    static int step(int acc, int i) { return acc * 2 + i; }
    static int recover(ArithmeticException e, int a) { return -a; }
    public String toString() { return "Handles(" + small + ")"; }
    interface Act { Object run() throws Throwable; }
    static void t(String label, Act a) {
        try { System.out.println(label + " = " + a.run()); }
        catch (Throwable e) { System.out.println(label + " ! " + e.getClass().getName()); }
    }

    public static void main(String[] args) throws Throwable {
        Lookup l = lookup();
        Handles h = new Handles();
        MethodHandle mix = l.findStatic(Handles.class, "mix", methodType(String.class, int.class, long.class, double.class, Object.class));
        MethodHandle div = l.findStatic(Math.class, "floorDiv", methodType(int.class, int.class, int.class));
        t("exact " + mix, () -> (String) mix.invokeExact(1, 1L << 40, 0.5, (Object) "x"));
        t("inexact", () -> (String) mix.invokeExact(1, 2, 0.5, (Object) "x"));
        t("converted", () -> mix.invoke((byte) 1, Integer.valueOf(2), 3f, 'c'));
        t("bad unbox", () -> mix.invokeWithArguments("1", 2, 3, 4));
        t("virtual", () -> l.findVirtual(Object.class, "toString", methodType(String.class)).invoke(h));
        t("interface", () -> l.findVirtual(CharSequence.class, "charAt", methodType(char.class, int.class)).invoke("abc", 2));
        t("null receiver", () -> l.findVirtual(String.class, "length", methodType(int.class)).invoke((String) null));
        t("special", () -> l.findSpecial(Object.class, "toString", methodType(String.class), Handles.class).invoke(h).toString()
            .indexOf('@'));
        t("constructor", () -> l.findConstructor(String.class, methodType(void.class, char[].class)).invoke(new char[] {'o', 'k'}));
        t("setter", () -> { l.findStaticSetter(Handles.class, "total", long.class).invoke(-9); return total; });
        t("final setter", () -> l.findSetter(Handles.class, "fixed", int.class));
        t("missing", () -> l.findStatic(Handles.class, "mix", methodType(void.class)));
        t("private", () -> l.findGetter(String.class, "value", byte[].class));
        t("varargs", () -> l.findStatic(Arrays.class, "asList", methodType(List.class, Object[].class)).invoke(1, "b", 3.0));
        t("permute", () -> permuteArguments(insertArguments(mix, 1, 7L),
            methodType(String.class, Object.class, double.class, int.class), 2, 1, 0)
            .invoke("o", 2.5, 3));
        t("catch", () -> catchException(div, ArithmeticException.class,
            l.findStatic(Handles.class, "recover", methodType(int.class, ArithmeticException.class, int.class))).invoke(8, 0));
        t("loop", () -> countedLoop(constant(int.class, 20), constant(int.class, 1),
            l.findStatic(Handles.class, "step", div.type())).invoke());
        t("reveal", () -> l.revealDirect(mix));
        MutableCallSite site = new MutableCallSite(div);
        MethodHandle invoker = site.dynamicInvoker();
        int sum = 0;
        for (int i = 0; i < 400; i++) {
            if (i == 300) site.setTarget(l.findStatic(Math.class, "max", div.type()));
            sum += (int) invoker.invokeExact(-i, 7);
        }
        System.out.println("call site " + sum);

        VarHandle small = l.findVarHandle(Handles.class, "small", byte.class), real = l.findVarHandle(Handles.class, "real", double.class);
        VarHandle text = l.findVarHandle(Handles.class, "text", String.class),
            tot = l.findStaticVarHandle(Handles.class, "total", long.class);
        VarHandle cells = arrayElementVarHandle(Object[].class), view = byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
        t("byte add", () -> small.getAndAdd(h, (byte) 3) + " " + small.getAndBitwiseXor(h, (byte) 15) + " " + small.getAcquire(h));
        t("double cas", () -> real.compareAndSet(h, 0.0, 1.0) + " " + real.compareAndExchange(h, -0.0, 2.0) + " " + h.real);
        t("reference cas", () -> text.compareAndSet(h, new String("a"), "b") + " " + text.getAndSet(h, "c") + " " + text.getOpaque(h));
        t("static", () -> tot.getAndBitwiseAnd(0xffL << 36) + " " + tot.getVolatile());
        t("add to a String", () -> text.getAndAdd(h, "x"));
        t("array store", () -> cells.getAndSet(new String[1], 0, 5));
        t("array bounds", () -> cells.getVolatile(new String[1], 1));
        t("byte view", () -> { byte[] b = new byte[11]; view.set(b, 3, 0x0102030405060780L); return Arrays.toString(b); });
    }
}

//> exact MethodHandle(int,long,double,Object)String = 1/1099511627776/0.5/x
//> inexact ! java.lang.invoke.WrongMethodTypeException
//> converted = 1/2/3.0/c
//> bad unbox ! java.lang.ClassCastException
//> virtual = Handles(126)
//> interface = c
//> null receiver ! java.lang.NullPointerException
//> special = 7
//> constructor = ok
//> setter = -9
//> final setter ! java.lang.IllegalAccessException
//> missing ! java.lang.NoSuchMethodException
//> private ! java.lang.IllegalAccessException
//> varargs = [1, b, 3.0]
//> permute = 3/7/2.5/o
//> catch = -8
//> loop = 2097131
//> reveal = invokeStatic Handles.mix:(int,long,double,Object)String
//> call site -5836
//> byte add = 126 -127 -114
//> double cas = false -0.0 2.0
//> reference cas = false a c
//> static = -9 17523466567680
//> add to a String ! java.lang.UnsupportedOperationException
//> array store ! java.lang.ArrayStoreException
//> array bounds ! java.lang.ArrayIndexOutOfBoundsException
//> byte view = [0, 0, 0, 1, 2, 3, 4, 5, 6, 7, -128]
