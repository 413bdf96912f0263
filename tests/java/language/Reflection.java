// Core reflection: class metadata, calls and field access with conversions, annotations, generic signatures, and proxies.
import java.io.IOException;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

public class Reflection {
    @Retention(RetentionPolicy.RUNTIME) @Inherited
    @interface Tag { String value() default "none"; long[] sizes() default {1, 1L << 40}; Class<?> type() default int[].class; }
    @Retention(RetentionPolicy.RUNTIME) @Target(ElementType.TYPE_USE) @interface Checked { ElementType value(); }
    @Tag("base") static class Base<T extends Number & Comparable<T>> { protected T item; }
    static final class Sample extends Base<Integer> implements Comparable<Sample> {
        static final long SERIAL = 7;
        @Tag(sizes = {}) private volatile short small = -2;
        transient Map<String, ? extends List<@Checked(ElementType.FIELD) int[]>> index;
        private final String name;
        private Sample(String name) { this.name = name; }
        public int compareTo(Sample o) { return 0; }
        static synchronized double sum(long a, @Tag("b") float b, char... rest) { return a + b + rest.length; }
        <E extends Exception> void fail(E e) throws E, IOException { throw e; }
    }
    interface Service {
        int size(long a, String b);
        void io() throws IOException;
        default String hello() { return "hello " + size(1, "x"); }
    }
    interface Act { Object run() throws Throwable; }
    static void t(String label, Act a) {
        try { System.out.println(label + " = " + a.run()); }
        catch (Throwable e) { System.out.println(label + " ! " + e + " / " + e.getCause()); }
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        for (Class<?> c : List.of(Sample.class, Tag.class, Local.class, new Object() {}.getClass(), Sample[][].class, void.class,
            Map.Entry.class))
            System.out.println(c.toGenericString() + "|" + c.getSimpleName() + "|" + c.getCanonicalName() + "|" + c.getModifiers() + "|"
                + c.getDeclaringClass() + "|" + c.getEnclosingMethod() + "|" + c.getGenericSuperclass() + "|" + c.descriptorString());
        Arrays.stream(Sample.class.getDeclaredMethods()).map(m -> m.toGenericString() + " " + m.isBridge() + " " + m.isVarArgs())
            .sorted().forEach(System.out::println);
        for (Field f : Sample.class.getDeclaredFields()) System.out.println(f.toGenericString() + " " + f.getAnnotatedType());

        Constructor<Sample> make = Sample.class.getDeclaredConstructor(String.class);
        Sample s = make.newInstance("first");
        Method sum = Sample.class.getDeclaredMethod("sum", long.class, float.class, char[].class);
        Field small = Sample.class.getDeclaredField("small"), name = Sample.class.getDeclaredField("name");
        t("widening", () -> sum.invoke("ignored", 'a', (byte) 2, new char[3]));
        t("narrowing", () -> sum.invoke(null, 1.0, 2f, null));
        t("arity", () -> sum.invoke(null, 1L));
        t("thrown", () -> Sample.class.getDeclaredMethod("fail", Exception.class).invoke(s, new IOException("io")));
        t("wrong receiver", () -> Sample.class.getMethod("compareTo", Sample.class).invoke("text", s));
        t("past inflation", () -> {
            double all = 0;
            for (int i = 0; i < 40; i++) all += (Double) sum.invoke(null, i, i, new char[i]);
            return all;
        });
        t("field", () -> { small.setByte(s, (byte) -9); return small.getDouble(s) + " " + small.get(s).getClass(); });
        t("field narrowing", () -> small.getByte(s));
        t("final field", () -> { name.setAccessible(true); name.set(s, "second"); return s.name; });
        t("constant", () -> Sample.class.getDeclaredField("SERIAL").get(null));
        t("abstract", () -> Number.class.getConstructor().newInstance());
        t("encapsulated", () -> String.class.getDeclaredField("value").trySetAccessible());

        Tag tag = Sample.class.getAnnotation(Tag.class);
        t("inherited", () -> tag.value() + Arrays.toString(tag.sizes()) + tag.type() + Sample.class.getDeclaredAnnotations().length);
        t("on members", () -> small.getAnnotation(Tag.class).sizes().length + ((Tag) sum.getParameterAnnotations()[1][0]).value());
        t("bounds", () -> Arrays.toString(Base.class.getTypeParameters()[0].getBounds()));

        Service proxy = (Service) Proxy.newProxyInstance(Reflection.class.getClassLoader(), new Class<?>[] {Service.class},
            (self, m, in) -> {
            if (m.isDefault()) return InvocationHandler.invokeDefault(self, m, in);
            if (m.getName().equals("size")) return Arrays.toString(in).length();
            if (m.getName().equals("hashCode")) return 99;
            throw new IOException(m.getName());
        });
        t("proxy", () -> proxy.hello() + " " + proxy.hashCode() + " " + Proxy.isProxyClass(proxy.getClass()));
        t("declared", () -> { proxy.io(); return 0; });
        t("undeclared", proxy::toString);
    }
}

//> static final class Reflection$Sample|Sample|Reflection.Sample|24|class Reflection|null|Reflection$Base<java.lang.Integer>|LReflection$Sample;
//> abstract static @interface Reflection$Tag|Tag|Reflection.Tag|9736|class Reflection|null|null|LReflection$Tag;
//> class Reflection$1Local|Local|null|0|null|public static void Reflection.main(java.lang.String[]) throws java.lang.Exception|class java.lang.Object|LReflection$1Local;
//> class Reflection$1||null|0|null|public static void Reflection.main(java.lang.String[]) throws java.lang.Exception|class java.lang.Object|LReflection$1;
//> Reflection$Sample[][]|Sample[][]|Reflection.Sample[][]|1040|null|null|class java.lang.Object|[[LReflection$Sample;
//> void|void|void|1041|null|null|null|V
//> public abstract static interface java.util.Map$Entry<K,V>|Entry|java.util.Map.Entry|1545|interface java.util.Map|null|null|Ljava/util/Map$Entry;
//> <E extends java.lang.Exception> void Reflection$Sample.fail(E) throws E,java.io.IOException false false
//> public int Reflection$Sample.compareTo(Reflection$Sample) false false
//> public int Reflection$Sample.compareTo(java.lang.Object) true false
//> static synchronized double Reflection$Sample.sum(long,float,char...) false true
//> static final long Reflection$Sample.SERIAL long
//> private volatile short Reflection$Sample.small short
//17> transient java.util.Map<java.lang.String, ? extends java.util.List<int[]>> Reflection$Sample.index java.util.Map<java.lang.String, ? extends java.util.List<@Reflection$Checked(FIELD) int[]>>
//21 25> transient java.util.Map<java.lang.String, ? extends java.util.List<int[]>> Reflection$Sample.index java.util.Map<java.lang.String, ? extends java.util.List<@Reflection.Checked(FIELD) int[]>>
//> private final java.lang.String Reflection$Sample.name java.lang.String
//> widening = 102.0
//> narrowing ! java.lang.IllegalArgumentException: argument type mismatch / null
//17> arity ! java.lang.IllegalArgumentException: wrong number of arguments / null
//21 25> arity ! java.lang.IllegalArgumentException: wrong number of arguments: 1 expected: 3 / null
//> thrown ! java.lang.reflect.InvocationTargetException / java.io.IOException: io
//17 21> wrong receiver ! java.lang.IllegalArgumentException: object is not an instance of declaring class / null
//25> wrong receiver ! java.lang.IllegalArgumentException: object of type java.lang.String is not an instance of Reflection$Sample / null
//> past inflation = 2340.0
//> field = -9.0 class java.lang.Short
//> field narrowing ! java.lang.IllegalArgumentException: Attempt to get short field "Reflection$Sample.small" with illegal data type conversion to byte / null
//> final field = second
//> constant = 7
//> abstract ! java.lang.InstantiationException / null
//> encapsulated = false
//> inherited = base[1, 1099511627776]class [I0
//> on members = 0b
//> bounds = [class java.lang.Number, java.lang.Comparable<T>]
//> proxy = hello 6 99 true
//> declared ! java.io.IOException: io / null
//> undeclared ! java.lang.reflect.UndeclaredThrowableException / java.io.IOException: toString
