// javac: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
import java.lang.reflect.InvocationTargetException;
import java.util.*;
import jdk.internal.org.objectweb.asm.*;

// A loader of classes that a test writes with the JDK's own copy of ASM.
class Workshop extends ClassLoader implements Opcodes {
    private final Map<String, ClassWriter> writers = new HashMap<>();

    Workshop() { super("workshop", Workshop.class.getClassLoader()); }

    ClassWriter add(int flags, int access, String name, String parent, String... interfaces) {
        ClassWriter writer = new ClassWriter(flags);
        writer.visit(V11, access, name, null, parent, interfaces);
        writers.put(name.replace('/', '.'), writer);
        return writer;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!writers.containsKey(name)) throw new ClassNotFoundException(name);
        byte[] bytes = writers.get(name).toByteArray();
        return defineClass(name, bytes, 0, bytes.length);
    }

    // What the static method `run` returns, or the class of what it throws.
    String run(String name) throws ReflectiveOperationException {
        try {
            return String.valueOf(loadClass(name.replace('/', '.')).getMethod("run").invoke(null));
        } catch (InvocationTargetException e) {
            return e.getCause().getClass().getSimpleName();
        } catch (LinkageError e) {
            return e.getClass().getSimpleName();
        }
    }

    interface Trial { String outcome(Random random) throws Exception; }

    // Prints a digest of each ten trials. With a number as argument, prints that many trials in full instead.
    static void report(String[] args, int count, Trial trial) throws Exception {
        int digest = 0;
        for (int seed = 0; seed < (args.length > 0 ? Integer.parseInt(args[0]) : count); seed++) {
            String outcome = trial.outcome(new Random(seed * 0x9e3779b97f4a7c15L));
            digest = digest * 31 + outcome.hashCode();
            if (args.length > 0) System.out.println(seed + " " + outcome);
            else if (seed % 10 == 9) System.out.print(Integer.toHexString(digest) + (seed % 100 == 99 ? "\n" : " "));
        }
    }
}
