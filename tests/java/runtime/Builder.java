// jars: asm.jar
import java.lang.reflect.InvocationTargetException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A loader of classes that no single run of javac could produce. */
class Builder extends ClassLoader implements Opcodes {
    static final String OBJECT = "java/lang/Object", GIVES = "()Ljava/lang/Object;";
    static final int INTERFACE = ACC_PUBLIC | ACC_INTERFACE | ACC_ABSTRACT;

    final Map<String, ClassWriter> writers = new HashMap<>();
    int version = V11; // of the next class

    Builder() { super("built", Builder.class.getClassLoader()); }

    @Override protected Class<?> findClass(String name) throws ClassNotFoundException {
        ClassWriter writer = writers.get(name.replace('.', '/'));
        if (writer == null) throw new ClassNotFoundException(name);
        byte[] bytes = writer.toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
    }

    ClassWriter type(int access, String name, String parent, String... interfaces) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(version, access, name, null, parent, interfaces);
        writers.put(name, writer);
        if ((access & ACC_INTERFACE) != 0) return writer;
        method(writer, ACC_PUBLIC, "<init>", "()V", m -> {
            m.visitVarInsn(ALOAD, 0);
            m.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
            m.visitInsn(RETURN);
        });
        return writer;
    }

    static void method(ClassWriter writer, int access, String name, String descriptor, Consumer<MethodVisitor> code) {
        MethodVisitor method = writer.visitMethod(access, name, descriptor, null, null);
        if (code == null) return;
        code.accept(method);
        method.visitMaxs(0, 0);
    }

    /** Declares `Object m()`, which returns the text, or is abstract if that is null. */
    static void answers(ClassWriter writer, int access, String text) {
        method(writer, text == null ? access | ACC_ABSTRACT : access, "m", GIVES, text == null ? null : m -> {
            m.visitLdcInsn(text);
            m.visitInsn(ARETURN);
        });
    }

    static void make(MethodVisitor m, String name) {
        m.visitTypeInsn(NEW, name);
        m.visitInsn(DUP);
        m.visitMethodInsn(INVOKESPECIAL, name, "<init>", "()V", false);
    }

    /** Runs code that leaves an object on the stack, twice, in a class of that name, and prints what comes of it. */
    void show(String name, Consumer<MethodVisitor> code) throws Exception {
        method(type(ACC_PUBLIC, name, OBJECT), ACC_PUBLIC | ACC_STATIC, "run", GIVES,
            code.andThen(m -> m.visitInsn(ARETURN)));
        String first = outcome(name), second = outcome(name);
        System.out.println(name + ": " + first + (first.equals(second) ? "" : "; then " + second));
    }

    String outcome(String name) throws Exception {
        try {
            return String.valueOf(loadClass(name.replace('/', '.')).getMethod("run").invoke(null));
        } catch (InvocationTargetException e) {
            return describe(e.getCause());
        } catch (LinkageError e) {
            return describe(e);
        }
    }

    static String describe(Throwable e) {
        String text = e.toString().replaceAll(" ?@(0x)?[0-9a-f]+", "");
        return e.getCause() == null ? text : text + " <- " + describe(e.getCause());
    }
}
