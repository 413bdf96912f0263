// The order of transformers, what they are told, and what they can reach.
// jars: asm.jar asm-tree.jar
// flags: -Djdk.attach.allowAttachSelf=true
// flags 17: -Djdk.attach.allowAttachSelf=true -Xmx32m -XX:CollectEvery=499
import java.lang.instrument.*;
import java.nio.file.*;
import java.security.ProtectionDomain;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.UnaryOperator;
import java.util.jar.JarFile;
import org.objectweb.asm.*;
import org.objectweb.asm.tree.*;

public class Transformers implements Opcodes {
    static class Subject {
        static String word() { return "word:____"; }
    }

    static class NeededByTransformer { }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    static class Transformer implements ClassFileTransformer {
        final String wanted;
        final UnaryOperator<byte[]> change;

        Transformer(String wanted, UnaryOperator<byte[]> change) {
            this.wanted = wanted;
            this.change = change;
        }

        public byte[] transform(Module module, ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
            if (!Objects.equals(name, wanted)) return null;
            System.out.println(new StringJoiner(" ", "  ", "").add(name).add(module.getName())
                .add(loader == null ? "boot" : loader.getName()).add(String.valueOf(old)).add(String.valueOf(domain != null)));
            return change.apply(bytes);
        }
    }

    static Transformer signing(char letter) {
        return new Transformer("Transformers$Subject", bytes -> {
            String text = new String(bytes, java.nio.charset.StandardCharsets.ISO_8859_1);
            bytes[text.indexOf('_', text.indexOf("word:"))] = (byte) letter;
            return bytes;
        });
    }

    static void rounds(Instrumentation first, Instrumentation second) throws Exception {
        Transformer repeated = signing('c');
        first.addTransformer(repeated, true);
        second.addTransformer(signing('d'), true);
        second.addTransformer(signing('b'));
        first.addTransformer(signing('a'));
        first.addTransformer(new Transformer("Transformers$Subject", bytes -> {
            throw new IllegalStateException(new NeededByTransformer().toString());
        }));
        first.addTransformer(new Transformer("Transformers$NeededByTransformer", bytes -> null));
        second.addTransformer(new Transformer("Transformers$NeededByTransformer", bytes -> null));
        System.out.println(Subject.word());
        first.removeTransformer(repeated);
        first.retransformClasses(Subject.class);
        System.out.println(Subject.word());
        Agents.redefine(Subject.class, Agents.replace(Agents.bytesOf(Subject.class), ":_", ":R"));
        System.out.println(Subject.word());
    }

    static void library(Instrumentation agent) throws Exception {
        agent.addTransformer(new Transformer("java/sql/Types", bytes -> Agents.edit(bytes, c -> {
            MethodNode added = new MethodNode(ACC_PUBLIC | ACC_STATIC, "added", "()I", null, null);
            Agents.setBody(added, new MethodInsnNode(INVOKESTATIC, "extra/Hook", "hook", "()I"), new InsnNode(IRETURN));
            c.methods.add(added);
        })));
        Path jar = Agents.jar("", Map.of("extra/Hook.class", hookClass("extra/Hook")));
        agent.appendToBootstrapClassLoaderSearch(new JarFile(jar.toFile()));
        Class<?> types = Class.forName("java.sql.Types"), hook = Class.forName("extra.Hook");
        System.out.println(types.getMethod("added").invoke(null) + " from " + hook.getClassLoader() + ", " + hook.getPackage() + ", read "
            + types.getModule().canRead(hook.getModule()));
        agent.appendToSystemClassLoaderSearch(new JarFile(Agents.jar("", Map.of("more/Hook.class", hookClass("more/Hook"))).toFile()));
        System.out.println(Class.forName("more.Hook").getClassLoader().getName());
        agent.redefineModule(Object.class.getModule(), Set.of(), Map.of(), Map.of("java.lang", Set.of(Transformers.class.getModule())),
            Set.of(), Map.of());
        System.out.println("opened " + String.class.getDeclaredField("value").trySetAccessible());
    }

    static byte[] hookClass(String name) {
        ClassNode node = new ClassNode();
        node.visit(V17, ACC_PUBLIC, name, null, "java/lang/Object", null);
        Agents.setBody((MethodNode) node.visitMethod(ACC_PUBLIC | ACC_STATIC, "hook", "()I", null, null), new IntInsnNode(BIPUSH, 42),
            new InsnNode(IRETURN));
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        node.accept(writer);
        return writer.toByteArray();
    }

    static void nativePrefix(Instrumentation agent) throws Exception {
        Transformer wrapper = new Transformer("java/util/zip/Adler32", bytes -> Agents.edit(bytes, c -> {
            MethodNode update = c.methods.stream().filter(m -> m.desc.equals("(II)I")).findFirst().get();
            c.methods.add(new MethodNode(update.access, "wrapped$update", update.desc, null, null));
            update.access &= ~ACC_NATIVE;
            Agents.setBody(update, new VarInsnNode(ILOAD, 0), new IntInsnNode(BIPUSH, 100),
                new MethodInsnNode(INVOKESTATIC, c.name, "wrapped$update", update.desc), new InsnNode(IRETURN));
        }));
        agent.addTransformer(wrapper);
        agent.setNativeMethodPrefix(wrapper, "wrapped$");
        java.util.zip.Checksum sum = (java.util.zip.Checksum) Class.forName("java.util.zip.Adler32").getConstructor().newInstance();
        sum.update(1);
        System.out.println("sum " + Long.toHexString(sum.getValue()));
    }

    static class Contended {
        static String word() { return "turn:_"; }
    }

    // The thread that starts second waits for the first, so its answer is the one that stays.
    static void twoAtOnce(Instrumentation agent) throws Exception {
        CountDownLatch entered = new CountDownLatch(1);
        agent.addTransformer(new Transformer("Transformers$Contended", bytes -> {
            if (entered.getCount() == 0) return Agents.replace(bytes, "turn:_", "turn:2");
            entered.countDown();
            java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
            return Agents.replace(bytes, "turn:_", "turn:1");
        }), true);
        FutureTask<Object> first = new FutureTask<>(() -> {
            agent.retransformClasses(Contended.class);
            return null;
        });
        new Thread(first).start();
        entered.await();
        agent.retransformClasses(Contended.class);
        first.get();
        System.out.println(Contended.word());
    }

    public static void main(String[] args) throws Exception {
        Contended.word();
        Instrumentation first = Agents.attach(), second = Agents.attach();
        rounds(first, second);
        library(first);
        nativePrefix(second);
        twoAtOnce(first);
        Transformer nameless = new Transformer(null, bytes -> new byte[] {1, 2, 3});
        byte[] bytes = hookClass("Nameless");
        Loader loader = new Loader();
        first.addTransformer(nameless);
        try {
            loader.define(bytes);
        } catch (ClassFormatError e) {
            System.out.println(e.getClass());
        }
    }
}

//>   Transformers$Subject null app null true
//>   Transformers$Subject null app null true
//>   Transformers$NeededByTransformer null app null true
//>   Transformers$Subject null app null true
//>   Transformers$Subject null app null true
//>   Transformers$Subject null app null true
//> word:abcd
//>   Transformers$Subject null app class Transformers$Subject true
//> word:abd_
//>   Transformers$Subject null app class Transformers$Subject true
//>   Transformers$Subject null app class Transformers$Subject true
//>   Transformers$Subject null app class Transformers$Subject true
//>   Transformers$Subject null app class Transformers$Subject true
//> word:Rabd
//>   java/sql/Types java.sql platform null true
//> 42 from null, package extra, read true
//> app
//> opened true
//>   java/util/zip/Adler32 java.base boot null false
//> sum 650065
//>   Transformers$Contended null app class Transformers$Contended true
//>   Transformers$Contended null app class Transformers$Contended true
//> turn:2
//>   null null null null true
//> class java.lang.ClassFormatError
