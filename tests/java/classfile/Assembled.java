// jars: asm.jar
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Builds classes named Probe that javac would never write, and says what the VM makes of them. */
class Assembled extends ClassLoader implements Opcodes {
    /** A folder that gets a copy of each class, for the fuzzer to start from. */
    static final String SEEDS = System.getProperty("seeds");

    Class<?> define(byte[] bytes) {
        return defineClass(null, bytes, 0, bytes.length);
    }

    /** A class with one method, which has room for six locals and six operands. */
    static byte[] probe(int version, String name, String descriptor, Consumer<MethodVisitor> code) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(version, ACC_PUBLIC, "Probe", null, "java/lang/Object", null);
        writer.visitField(0, "field", "I", null, null);
        int access = name.equals("<init>") ? ACC_PUBLIC : ACC_PUBLIC | ACC_STATIC;
        MethodVisitor method = writer.visitMethod(access, name, descriptor, null, null);
        code.accept(method);
        method.visitMaxs(6, 6);
        return writer.toByteArray();
    }

    static void emit(MethodVisitor method, int... opcodes) {
        for (int opcode : opcodes) method.visitInsn(opcode);
    }

    /** Links the class, and calls its method `run` if it has one. */
    static String outcome(byte[] bytes, Object... arguments) {
        try {
            if (SEEDS != null) Files.write(Path.of(SEEDS, "probe" + Arrays.hashCode(bytes)), bytes);
            Class<?> probe = new Assembled().define(bytes);
            for (var method : probe.getDeclaredMethods())
                if (method.getName().equals("run")) return "gives " + method.invoke(null, arguments);
            return "accepted";
        } catch (InvocationTargetException e) {
            return "throws " + e.getCause();
        } catch (LinkageError | SecurityException | ReflectiveOperationException | IOException e) {
            return e.getClass().getSimpleName();
        }
    }
}
