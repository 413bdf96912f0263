// invokedynamic in everyday code: every kind of method reference, captures, serializable lambdas, and string concatenation.
import java.io.*;
import java.util.*;
import java.util.function.*;

public class LambdasAndConcat {
    interface Marker {}
    interface Wide { double mix(long a, int b, double c, char d); }
    interface Source { Object get(); }
    interface TextSource { String get(); }
    interface Bridged extends Source, TextSource {}
    static class Parent { String name() { return "parent"; } }
    static class Kid extends Parent {
        private int calls;
        String name() { return "kid"; }
        private int count() { return ++calls; }
        String all() {
            Supplier<String> mine = this::name, inherited = super::name;
            IntSupplier counter = this::count;
            return mine.get() + " " + inherited.get() + " " + counter.getAsInt() + counter.getAsInt();
        }
    }
    static long twice(long x) { return 2 * x; }
    static Runnable plain() { return () -> {}; }
    static Supplier<Integer> capturing(int x) { return () -> x; }
    static void p(Object... values) { System.out.println(Arrays.deepToString(values)); }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) throws Exception {
        byte b = -5; char c = 'c'; short s = 300; long j = Long.MIN_VALUE; float f = 1.5f; double d = -0.0; boolean z = true;
        Wide wide = (p, q, r, t) -> p + q * r + t + b + s + f + (z ? j >> 60 : d);
        Function<Integer, Object> widened = LambdasAndConcat::twice;
        BiFunction<String, Object, String> varargs = String::format;
        IntFunction<long[][]> arrays = long[][]::new;
        UnaryOperator<int[]> cloner = int[]::clone;
        Function<String, StringBuilder> constructor = StringBuilder::new;
        ToIntFunction<List<?>> unbound = List::size;
        Function<Integer, Function<Long, Supplier<String>>> curried = x -> y -> () -> x + ":" + y + c;
        p(wide.mix(1L << 33, 2, 0.5, 'A'), widened.apply(21).getClass(), varargs.apply("<%s>", 1), arrays.apply(2),
            cloner.apply(new int[] {4}));
        p(constructor.apply("abc").reverse(), unbound.applyAsInt(List.of(1, 2)), curried.apply(1).apply(2L).get(), new Kid().all());
        Bridged bridged = () -> "bridged";
        p(((Source) bridged).get(), ((TextSource) bridged).get());
        Class<?> made = plain().getClass();
        p(plain() == plain(), capturing(1) == capturing(1), capturing(1).getClass() == capturing(2).getClass());
        p(made.isHidden(), made.isSynthetic(), made.getNestHost(), made.getCanonicalName(), made.getInterfaces());
        try { ((Function) constructor).apply(1); } catch (ClassCastException e) { p("checked argument"); }
        try { Kid none = null; Supplier<String> bound = none::name; p(bound); } catch (NullPointerException e) { p("null receiver"); }

        Object marked = (LongUnaryOperator & Marker & Serializable) x -> x + j + s;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) { out.writeObject(marked); }
        Object back = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        p(back instanceof Marker, ((LongUnaryOperator) back).applyAsLong(1));

        String none = null;
        Object nullText = new Object() { public String toString() { return null; } };
        p("" + b + c + s + j + f + d + z + none + nullText, b + c + "|" + b + c, (char) (c + 1) + "" + (c + 1));
        none += null;
        none += 1e7 + "" + 1e-4f;
        String tags = "\1" + s + "\2" + c + "\0", wideText = "caf\u00e9" + c + (char) (c + 0x4e00) + j;
        p(none, tags.chars().toArray(), wideText.chars().sum(), wideText.length(), wideText.hashCode());
        String built = "lit" + c, literal = "litc";
        p(built == literal, built.intern() == literal, "li" + "tc" == literal, """
            text \
            block\t"%d"
            """.formatted(s));
    }
}

//> [8.5899349465E9, class java.lang.Long, <1>, [null, null], [4]]
//> [cba, 2, 1:2c, kid parent 12]
//> [bridged, bridged]
//> [true, false, true]
//> [true, true, class LambdasAndConcat, null, [interface java.lang.Runnable]]
//> [checked argument]
//> [null receiver]
//> [true, -9223372036854775507]
//> [-5c300-92233720368547758081.5-0.0truenullnull, 94|-5c, d100]
//> [nullnull1.0E71.0E-4, [1, 51, 48, 48, 2, 99, 0], 21743, 26, -1970687849]
//> [false, true, true, text block	"300"
//> ]
