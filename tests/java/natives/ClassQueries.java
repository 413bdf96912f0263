import java.io.*;
import java.lang.annotation.*;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.util.*;

// What Class answers for each kind of class, and the ways to define and find one.
public class ClassQueries extends Outcome {
    @Retention(RetentionPolicy.RUNTIME) @Target({ElementType.TYPE_USE, ElementType.RECORD_COMPONENT, ElementType.PARAMETER})
    @interface Tag { long big() default 1L << 40; double half() default 0.5; float third() default 1f / 3; String value(); }
    sealed interface Shape permits Dot {}
    record Dot(@Tag("x") int x, List<@Tag("name") String> names) implements Shape {}
    protected static class Guarded implements Serializable { static Object initialized = ""; }

    static void describe(Class<?> c) {
        show(c.getName(), () -> Arrays.asList(c.getModifiers(), c.getSuperclass(), List.of(c.getInterfaces()), c.getSimpleName(),
            c.getDeclaringClass(), c.getEnclosingMethod(), c.getNestHost(), c.isInterface(), c.isRecord(), c.isSealed(),
            c.getDeclaredFields().length, c.getDeclaredClasses().length, c.getPackageName(), c.getModule().getName()));
    }

    static class Definer extends ClassLoader {
        Definer() { super("definer", null); }
        Class<?> from(String name, ByteBuffer bytes) { return defineClass(name, bytes, null); }
        Class<?> from(byte[] bytes, int offset, int length) { return defineClass(null, bytes, offset, length); }
        Class<?> loaded(String name) { return findLoadedClass(name); }
    }

    static void definitions() throws Exception {
        byte[] bytes = ClassQueries.class.getResourceAsStream("Outcome.class").readAllBytes();
        Definer definer = new Definer();
        show("not yet", () -> definer.loaded("Outcome"));
        show("wrong name", () -> definer.from("Other", ByteBuffer.wrap(bytes)));
        show("range", () -> definer.from(new byte[4], 2, 4));
        ByteBuffer direct = ByteBuffer.allocateDirect(bytes.length + 3).position(3).put(bytes).position(3);
        show("direct", () -> definer.from("Outcome", direct) == definer.loaded("Outcome"));
        show("twice", () -> { try { return definer.from(bytes, 0, bytes.length); } catch (LinkageError e) { return e.getClass(); } });
        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes, false, MethodHandles.Lookup.ClassOption.NESTMATE).lookupClass();
        show("hidden", () -> List.of(hidden.isHidden(), hidden.arrayType().isHidden(), hidden.getNestHost(),
            hidden.getName().matches("Outcome/0x\\p{XDigit}+"), hidden.getNestMembers().length));
        for (String name : List.of("[[I", "[Ljava.lang.String;", "[V", "[Lno.Such;", "int", "", "a..b", "Ljava.lang.String;", "[Ljava/lang/String;")) {
            show("forName " + name, () -> Class.forName(name));
        }
        show("boot", () -> Class.forName("no.Such", false, null));
    }

    public static void main(String[] args) throws Exception {
        class Local {}
        for (Class<?> c : List.of(int.class, void.class, Object.class, int[].class, Guarded[][].class, Shape[].class, Guarded.class,
                Shape.class, Dot.class, Tag.class, Local.class, new Object() {}.getClass())) describe(c);
        show("assignable", () -> List.of(Object.class.isAssignableFrom(int.class), Object.class.isAssignableFrom(Shape.class),
            long.class.isAssignableFrom(int.class), Cloneable.class.isAssignableFrom(int[].class), int.class.isInstance(1)));
        show("permitted", Shape.class::getPermittedSubclasses);
        for (RecordComponent c : Dot.class.getRecordComponents()) {
            Tag tag = c.getAnnotation(Tag.class);
            show(c.getName(), () -> List.of(c.getGenericType(), c.getAccessor(), tag == null ? "" : tag.big() + " " + tag.half() + " " + tag.third()));
        }
        show("type annotation", () -> ((AnnotatedParameterizedType) Dot.class.getDeclaredField("names").getAnnotatedType())
            .getAnnotatedActualTypeArguments()[0].getAnnotation(Tag.class).value());
        show("parameters", () -> Dot.class.getDeclaredConstructors()[0].getParameters());
        show("serial version", () -> ObjectStreamClass.lookup(Guarded.class).getSerialVersionUID());
        show("package", () -> String.class.getPackage() + " " + String.class.getPackage().isSealed());
        show("array's domain", () -> Dot[].class.getProtectionDomain() == Dot.class.getProtectionDomain());
        definitions();
    }
}

//> int: [1041, null, [], int, null, null, int, false, false, false, 0, 0, java.lang, java.base]
//> void: [1041, null, [], void, null, null, void, false, false, false, 0, 0, java.lang, java.base]
//> java.lang.Object: [1, null, [], Object, null, null, class java.lang.Object, false, false, false, 0, 0, java.lang, java.base]
//> [I: [1041, class java.lang.Object, [interface java.lang.Cloneable, interface java.io.Serializable], int[], null, null, class [I, false, false, false, 0, 0, java.lang, java.base]
//> [[LClassQueries$Guarded;: [1044, class java.lang.Object, [interface java.lang.Cloneable, interface java.io.Serializable], Guarded[][], null, null, class [[LClassQueries$Guarded;, false, false, false, 0, 0, , null]
//> [LClassQueries$Shape;: [1040, class java.lang.Object, [interface java.lang.Cloneable, interface java.io.Serializable], Shape[], null, null, class [LClassQueries$Shape;, false, false, false, 0, 0, , null]
//> ClassQueries$Guarded: [12, class java.lang.Object, [interface java.io.Serializable], Guarded, class ClassQueries, null, class ClassQueries, false, false, false, 1, 0, , null]
//> ClassQueries$Shape: [1544, null, [], Shape, class ClassQueries, null, class ClassQueries, true, false, true, 0, 0, , null]
//> ClassQueries$Dot: [24, class java.lang.Record, [interface ClassQueries$Shape], Dot, class ClassQueries, null, class ClassQueries, false, true, false, 2, 0, , null]
//> ClassQueries$Tag: [9736, null, [interface java.lang.annotation.Annotation], Tag, class ClassQueries, null, class ClassQueries, true, false, false, 0, 0, , null]
//> ClassQueries$1Local: [0, class java.lang.Object, [], Local, null, public static void ClassQueries.main(java.lang.String[]) throws java.lang.Exception, class ClassQueries, false, false, false, 0, 0, , null]
//> ClassQueries$1: [0, class java.lang.Object, [], , null, public static void ClassQueries.main(java.lang.String[]) throws java.lang.Exception, class ClassQueries, false, false, false, 0, 0, , null]
//> assignable: [false, true, false, true, false]
//> permitted: [class ClassQueries$Dot]
//> x: [int, public int ClassQueries$Dot.x(), 1099511627776 0.5 0.33333334]
//> names: [java.util.List<java.lang.String>, public java.util.List ClassQueries$Dot.names(), ]
//> type annotation: name
//> parameters: [int x, java.util.List<java.lang.String> names]
//> serial version: -1316042777991172190
//> package: package java.lang true
//> array's domain: false
//> not yet: null
//> wrong name: java.lang.NoClassDefFoundError: Other (wrong name: Outcome)
//> range: java.lang.ArrayIndexOutOfBoundsException: Array region 2..6 out of bounds for length 4
//> direct: true
//> twice: class java.lang.LinkageError
//> hidden: [true, false, class ClassQueries, true, 8]
//> forName [[I: class [[I
//> forName [Ljava.lang.String;: class [Ljava.lang.String;
//> forName [V: java.lang.ClassNotFoundException: [V
//> forName [Lno.Such;: java.lang.ClassNotFoundException: no.Such
//> forName int: java.lang.ClassNotFoundException: int
//> forName : java.lang.ClassNotFoundException: 
//> forName a..b: java.lang.ClassNotFoundException: a//b
//> forName Ljava.lang.String;: java.lang.ClassNotFoundException: Ljava/lang/String;
//> forName [Ljava/lang/String;: java.lang.ClassNotFoundException: [Ljava/lang/String;
//> boot: java.lang.ClassNotFoundException: no/Such
