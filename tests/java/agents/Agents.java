// jars: asm.jar asm-tree.jar
// javac: --release 17
import com.sun.tools.attach.VirtualMachine;
import java.io.InputStream;
import java.lang.instrument.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.function.*;
import java.util.jar.*;
import org.objectweb.asm.*;
import org.objectweb.asm.tree.*;

/** Attaches an agent to the running VM, and edits class files. */
public class Agents {
    static Instrumentation latest;

    public static void agentmain(String options, Instrumentation given) { latest = given; }

    static Path jar(String attributes, Map<String, byte[]> entries) throws Exception {
        Path jar = Files.createTempFile(Path.of("."), "agent", ".jar");
        Manifest manifest = new Manifest(new java.io.ByteArrayInputStream(("Manifest-Version: 1.0\n" + attributes).getBytes()));
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar), manifest)) {
            for (var entry : entries.entrySet()) {
                out.putNextEntry(new JarEntry(entry.getKey()));
                out.write(entry.getValue());
            }
        }
        return jar;
    }

    static Instrumentation attach(String attributes) throws Exception {
        VirtualMachine self = VirtualMachine.attach(Long.toString(ProcessHandle.current().pid()));
        self.loadAgent(jar("Agent-Class: Agents\n" + attributes, Map.of()).toString());
        self.detach();
        return latest;
    }

    static Instrumentation attach() throws Exception {
        return attach("Can-Redefine-Classes: true\nCan-Retransform-Classes: true\nCan-Set-Native-Method-Prefix: true\n");
    }

    static byte[] bytesOf(String name) throws Exception {
        try (InputStream in = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
            return in.readAllBytes();
        }
    }

    static byte[] bytesOf(Class<?> c) throws Exception { return bytesOf(c.getName()); }

    /** Both texts have the same length. */
    static byte[] replace(byte[] bytes, String from, String to) {
        return new String(bytes, StandardCharsets.ISO_8859_1).replace(from, to).getBytes(StandardCharsets.ISO_8859_1);
    }

    /** The result numbers its constants anew. ASM is shown a version that it knows. */
    static byte[] edit(byte[] bytes, Consumer<ClassNode> change) {
        byte[] older = bytes.clone();
        older[7] = 61;
        ClassNode node = new ClassNode();
        new ClassReader(older).accept(node, 0);
        change.accept(node);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        node.accept(writer);
        byte[] result = writer.toByteArray();
        result[7] = bytes[7];
        return result;
    }

    static MethodNode method(ClassNode node, String name) {
        return node.methods.stream().filter(m -> m.name.equals(name)).findFirst().get();
    }

    static void setBody(MethodNode method, AbstractInsnNode... body) {
        method.instructions.clear();
        method.localVariables = null;
        method.tryCatchBlocks.clear();
        for (AbstractInsnNode instruction : body) method.instructions.add(instruction);
    }

    static void redefine(Class<?> c, byte[] bytes) {
        try {
            latest.redefineClasses(new ClassDefinition(c, bytes));
        } catch (ReflectiveOperationException | UnmodifiableClassException e) {
            throw new AssertionError(e);
        }
    }

    interface Action { void run() throws Throwable; }

    static void attempt(String what, Action action) {
        try {
            action.run();
            System.out.println(what + ": accepted");
        } catch (Throwable e) {
            System.out.println(what + ": " + e);
        }
    }
}
