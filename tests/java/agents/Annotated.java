// Reflection follows a redefinition, and what was fetched before it can still be read.
// jars: asm.jar asm-tree.jar
// flags: -Djdk.attach.allowAttachSelf=true
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.util.*;

public class Annotated {
    @Retention(RetentionPolicy.RUNTIME)
    @interface Note {
        String value() default "OLD default";

        long number() default 1L << 40;

        ElementType[] kinds() default {};

        Deprecated nested() default @Deprecated(since = "OLD");
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE_USE)
    @interface Typed { String value(); }

    @Note("OLD class")
    static class Subject<T extends @Typed("OLD bound") Number> {
        @Note("OLD field") public @Typed("OLD type") int field;

        @Note(value = "OLD method", number = 7, kinds = {ElementType.FIELD, ElementType.TYPE})
        public List<@Typed("OLD argument") T> method(int plain, @Note("OLD parameter") int noted) {
            throw new IllegalStateException();
        }
    }

    static class Heir extends Subject<Integer> { }

    static void show(Method method, Field field) {
        Note note = method.getAnnotation(Note.class);
        System.out.println(List.of(note.value(), note.number(), List.of(note.kinds()), ((Note) method.getParameterAnnotations()[1][0]).value(),
            ((AnnotatedParameterizedType) method.getAnnotatedReturnType()).getAnnotatedActualTypeArguments()[0].getAnnotation(Typed.class).value(),
            field.getAnnotation(Note.class).value()));
    }

    static Throwable thrown() {
        try {
            return new Error(new Subject<>().method(0, 0).toString());
        } catch (IllegalStateException e) {
            return e;
        }
    }

    public static void main(String[] args) throws Exception {
        Agents.attach();
        Method early = Heir.class.getMethod("method", int.class, int.class);
        Field field = Subject.class.getField("field");
        System.out.println(Subject.class.getAnnotation(Note.class).value());
        int line = thrown().getStackTrace()[0].getLineNumber();
        for (String word : List.of("new", "end")) {
            Agents.redefine(Subject.class, Agents.edit(Agents.replace(Agents.bytesOf(Subject.class), "OLD", word), c -> {
                Collections.reverse(c.methods);
                for (var at : Agents.method(c, "method").instructions)
                    if (at instanceof org.objectweb.asm.tree.LineNumberNode number) number.line += 1000;
            }));
            System.out.println(Subject.class.getAnnotation(Note.class).value() + ", " + Subject.class.getField("field").getAnnotatedType()
                + ", " + Subject.class.getTypeParameters()[0].getAnnotatedBounds()[0]);
            show(Heir.class.getMethod("method", int.class, int.class), Subject.class.getField("field"));
        }
        System.out.println(early.getAnnotation(Note.class).value() + ", " + field.getAnnotation(Note.class).value());
        System.out.println("moved by " + (thrown().getStackTrace()[0].getLineNumber() - line));
        Agents.redefine(Note.class, Agents.edit(Agents.replace(Agents.bytesOf(Note.class), "OLD", "new"), c -> { }));
        System.out.println(Note.class.getMethod("value").getDefaultValue() + ", " + Note.class.getMethod("nested").getDefaultValue());
    }
}

//> OLD class
//17> new class, @Annotated$Typed("new type") int, @Annotated$Typed("new bound") java.lang.Number
//21 25> new class, @Annotated.Typed("new type") int, @Annotated.Typed("new bound") java.lang.Number
//> [new method, 7, [FIELD, TYPE], new parameter, new argument, new field]
//17> end class, @Annotated$Typed("end type") int, @Annotated$Typed("end bound") java.lang.Number
//21 25> end class, @Annotated.Typed("end type") int, @Annotated.Typed("end bound") java.lang.Number
//> [end method, 7, [FIELD, TYPE], end parameter, end argument, end field]
//> OLD method, OLD field
//> moved by 1000
//> new default, @java.lang.Deprecated(forRemoval=false, since="new")
