// What a redefinition may not do. A refusal changes none of the classes.
// jars: asm.jar asm-tree.jar
// flags: -Djdk.attach.allowAttachSelf=true
import java.lang.instrument.*;
import java.util.*;
import java.util.function.Consumer;
import java.util.jar.JarFile;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.*;

public class Refusals implements Opcodes {
    static class Subject implements Cloneable, RandomAccess {
        int first, second;

        String word() { return "OLD"; }

        private void unused() { }
    }

    static class Bystander {
        static String word() { return "OLD"; }
    }

    sealed interface Shape permits Dot { }

    record Dot(int size) implements Shape { }

    static class Broken {
        static int value = Integer.parseInt("none");
    }

    static void change(String what, Class<?> c, Consumer<ClassNode> edit) throws Exception {
        offer(what, c, Agents.edit(Agents.bytesOf(c), edit));
    }

    static void offer(String what, Class<?> c, byte[] bytes) throws Exception {
        ClassDefinition bystander = new ClassDefinition(Bystander.class, Agents.replace(Agents.bytesOf(Bystander.class), "OLD", "new"));
        Agents.attempt(what, () -> Agents.latest.redefineClasses(bystander, new ClassDefinition(c, bytes)));
        System.out.println("  " + Bystander.word());
        Agents.redefine(Bystander.class, Agents.bytesOf(Bystander.class));
    }

    public static void main(String[] args) throws Exception {
        Instrumentation weak = Agents.attach("Can-Redefine-Classes: no\n");
        System.out.println(weak.isRedefineClassesSupported() + " " + weak.isRetransformClassesSupported() + " "
            + weak.isNativeMethodPrefixSupported());
        Agents.attempt("without the attribute", () -> weak.retransformClasses(Subject.class));
        Instrumentation agent = Agents.attach();
        byte[] bytes = Agents.bytesOf(Subject.class);
        change("superclass", Subject.class, c -> c.superName = "java/lang/Number");
        change("order of interfaces", Subject.class, c -> Collections.reverse(c.interfaces));
        change("class modifiers", Subject.class, c -> c.access |= ACC_FINAL);
        change("order of fields", Subject.class, c -> Collections.reverse(c.fields));
        change("field modifiers", Subject.class, c -> c.fields.get(0).access |= ACC_VOLATILE);
        change("private method added", Subject.class, c -> c.methods.add(new MethodNode(ACC_PRIVATE | ACC_STATIC | ACC_NATIVE, "more", "()V", null, null)));
        change("private method deleted", Subject.class, c -> c.methods.remove(Agents.method(c, "unused")));
        change("method modifiers", Subject.class, c -> Agents.method(c, "word").access |= ACC_PUBLIC);
        change("nest host", Subject.class, c -> c.nestHostClass = null);
        change("record", Dot.class, c -> c.recordComponents.get(0).name = "width");
        change("permitted", Shape.class, c -> c.permittedSubclasses.add("Other"));
        change("unverifiable", Subject.class, c -> Agents.setBody(Agents.method(c, "word"), new InsnNode(ICONST_0), new InsnNode(ARETURN)));
        change("unverifiable, in the library", Stack.class,
            c -> Agents.setBody(Agents.method(c, "empty"), new InsnNode(FCONST_0), new InsnNode(IRETURN)));
        offer("empty", Subject.class, new byte[0]);
        byte[] future = bytes.clone();
        future[7] = 99;
        offer("too new", Subject.class, future);
        offer("another class", Subject.class, Agents.bytesOf(Dot.class));
        Runnable lambda = () -> { };
        for (Class<?> c : List.of(int.class, int[].class, lambda.getClass()))
            Agents.attempt("modifiable " + agent.isModifiableClass(c), () -> agent.retransformClasses(c));
        Agents.attempt("null", () -> agent.retransformClasses(Subject.class, null));
        Agents.attempt("no array", () -> agent.retransformClasses((Class<?>[]) null));
        Agents.attempt("initializing", () -> System.out.println(Broken.value));
        Agents.attempt("erroneous", () -> agent.retransformClasses(Broken.class));
        change("made native", Subject.class, c -> {
            Agents.method(c, "word").access |= ACC_NATIVE;
            Agents.setBody(Agents.method(c, "word"));
        });
        Agents.attempt("calling it", () -> new Subject().word());
        Agents.redefine(Subject.class, bytes);
        System.out.println(new Subject().word());
    }
}

//> false false false
//> without the attribute: java.lang.UnsupportedOperationException: retransformClasses is not supported in this environment
//> superclass: java.lang.UnsupportedOperationException: class redefinition failed: attempted to change superclass or interfaces
//>   OLD
//> order of interfaces: java.lang.UnsupportedOperationException: class redefinition failed: attempted to change superclass or interfaces
//>   OLD
//> class modifiers: java.lang.UnsupportedOperationException: class redefinition failed: attempted to change the class modifiers
//>   OLD
//> order of fields: java.lang.UnsupportedOperationException: class redefinition failed: attempted to change the schema (add/remove fields)
//>   OLD
//> field modifiers: java.lang.UnsupportedOperationException: class redefinition failed: attempted to change the schema (add/remove fields)
//>   OLD
//> private method added: java.lang.UnsupportedOperationException: class redefinition failed: attempted to add a method
//>   OLD
//> private method deleted: java.lang.UnsupportedOperationException: class redefinition failed: attempted to delete a method
//>   OLD
//> method modifiers: java.lang.UnsupportedOperationException: class redefinition failed: attempted to change method modifiers
//>   OLD
//> nest host: java.lang.UnsupportedOperationException: class redefinition failed: attempted to change the class NestHost, NestMembers, Record, or PermittedSubclasses attribute
//>   OLD
//> record: java.lang.UnsupportedOperationException: class redefinition failed: attempted to change the class NestHost, NestMembers, Record, or PermittedSubclasses attribute
//>   OLD
//> permitted: java.lang.UnsupportedOperationException: class redefinition failed: attempted to change the class NestHost, NestMembers, Record, or PermittedSubclasses attribute
//>   OLD
//> unverifiable: java.lang.VerifyError
//>   OLD
//17 21> unverifiable, in the library: accepted
//25> unverifiable, in the library: java.lang.VerifyError
//17 21>   new
//25>   OLD
//> empty: java.lang.ClassFormatError
//>   OLD
//> too new: java.lang.UnsupportedClassVersionError
//>   OLD
//> another class: java.lang.NoClassDefFoundError: class names don't match
//>   OLD
//> modifiable false: java.lang.instrument.UnmodifiableClassException
//> modifiable false: java.lang.instrument.UnmodifiableClassException
//> modifiable false: java.lang.instrument.UnmodifiableClassException
//> null: java.lang.NullPointerException
//> no array: java.lang.NullPointerException: Cannot read the array length because "classes" is null
//> initializing: java.lang.ExceptionInInitializerError
//> erroneous: java.lang.InternalError: class redefinition failed: invalid class
//> made native: accepted
//>   new
//> calling it: java.lang.UnsatisfiedLinkError: 'java.lang.String Refusals$Subject.word()'
//> OLD
