// flags: -Xmn1m
// flags: -Xmn1m -XX:-UseCompressedOops -XX:ReservedCodeCacheSize=20k
import java.lang.invoke.*;
import java.lang.reflect.Field;
import java.util.function.*;

// Each part makes code hot, and then does what the compiler has not seen, while frames of that code are running.
public class WrongGuesses {
    static final int HOT = 20_000;

    static class Base { int value() { return 1; } }
    static class Late extends Base { @Override int value() { return 100; } }

    static Base receiver = new Base();

    static void swapAt(int turn) throws Exception {
        if (turn % 1000 == 0) receiver = (Base) Class.forName(turn < HOT ? "WrongGuesses$Base" : "WrongGuesses$Late")
            .getDeclaredConstructor().newInstance();
    }

    static long firstOverrider() throws Exception {
        long sum = 0;
        for (int turn = 0; turn < HOT + 10; turn++) {
            swapAt(turn);
            sum += receiver.value();
        }
        return sum;
    }

    static long moreReceivers() {
        IntUnaryOperator[] all = {x -> x + 1, x -> x * 3, x -> -x, x -> x >> 1, Math::abs};
        long sum = 0;
        for (int turn = 0; turn < all.length * HOT; turn++) sum += all[turn % (1 + turn / HOT)].applyAsInt(turn);
        return sum;
    }

    static int element(int[] array, int index) { return array[index]; }
    static int share(int[] array, int index, int parts) { return element(array, index) / parts; }
    static int size(Object text) { return ((String) text).length(); }
    static void put(Object[] array, Object value) { array[0] = value; }

    static void faults() {
        int[] array = {6};
        for (int turn = -HOT, done = 0; turn <= 7; turn++) {
            try {
                done += share(turn == 1 ? null : array, turn == 2 ? -1 : 0, turn == 3 ? 0 : 2);
                done += size(turn == 4 ? array : "ab");
                put(new String[turn == 5 ? -5 : 1], turn == 6 ? array : "");
                done += "abc".charAt(turn == 7 ? 3 : 0);
            } catch (RuntimeException e) {
                StringBuilder line = new StringBuilder(e.getClass().getSimpleName() + " after " + done + " in");
                for (StackTraceElement call : e.getStackTrace())
                    if (call.getClassName().equals("WrongGuesses")) line.append(" ").append(call.getMethodName());
                System.out.println(line);
            }
        }
    }

    static final MutableCallSite SITE = new MutableCallSite(MethodHandles.constant(int.class, 1));
    static final MethodHandle THROUGH_SITE = SITE.dynamicInvoker();

    static long newTargets() throws Throwable {
        long sum = 0;
        for (int turn = 0; turn < 8 * HOT; turn++) {
            if (turn % HOT == HOT - 1) {
                MethodHandle sized = MethodHandles.lookup().findVirtual(String.class, "length", MethodType.methodType(int.class));
                SITE.setTarget(turn / HOT % 2 == 0 ? sized.bindTo("x".repeat(turn % 7)) : MethodHandles.constant(int.class, turn));
            }
            sum += (int) THROUGH_SITE.invokeExact();
        }
        return sum;
    }

    static final IntSupplier CONSTANT = () -> 1;

    static long changedFinal() throws Exception {
        Field field = sun.misc.Unsafe.class.getDeclaredField("theUnsafe"), constant = WrongGuesses.class.getDeclaredField("CONSTANT");
        field.setAccessible(true);
        sun.misc.Unsafe unsafe = (sun.misc.Unsafe) field.get(null);
        Object base = unsafe.staticFieldBase(constant);
        long offset = unsafe.staticFieldOffset(constant), sum = 0;
        IntSupplier[] values = {CONSTANT, () -> 1000};
        for (int turn = 0; turn < HOT + 5; turn++) {
            unsafe.putObject(base, offset, values[turn / HOT]);
            sum += CONSTANT.getAsInt();
        }
        return sum;
    }

    public static void main(String[] args) throws Throwable {
        System.out.println(firstOverrider());
        System.out.println(moreReceivers());
        faults();
        System.out.println(newTargets());
        System.out.println(changedFinal());
    }
}

//> 21000
//> 5244957332
//> NullPointerException after 2040102 in element share faults main
//> ArrayIndexOutOfBoundsException after 2040102 in element share faults main
//> ArithmeticException after 2040102 in share faults main
//> ClassCastException after 2040105 in size faults main
//> NegativeArraySizeException after 2040110 in faults main
//> ArrayStoreException after 2040115 in put faults main
//> StringIndexOutOfBoundsException after 2040120 in faults main
//> 4800359998
//> 25000
