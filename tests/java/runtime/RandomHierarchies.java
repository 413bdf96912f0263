// jars: asm.jar
import java.lang.reflect.InvocationTargetException;
import java.util.*;
import org.objectweb.asm.*;

// Resolution, access control and selection (JVMS 5.4) in random hierarchies that javac would refuse to compile.
public class RandomHierarchies implements Opcodes {
    static final String OBJECT = "java/lang/Object", TEXT = "Ljava/lang/String;", GIVES_TEXT = "()" + TEXT;
    static final int[] VISIBILITIES = {ACC_PUBLIC, ACC_PUBLIC, ACC_PROTECTED, 0, 0, ACC_PRIVATE};

    final Random random;
    final Workshop workshop = new Workshop();
    final List<String> interfaces = new ArrayList<>(), classes = new ArrayList<>();
    final StringBuilder story = new StringBuilder();

    RandomHierarchies(Random random) { this.random = random; }

    boolean oneIn(int n) { return random.nextInt(n) == 0; }
    String anyOf(List<String> names) { return names.get(random.nextInt(names.size())); }
    int visibility(boolean orPrivate) { return VISIBILITIES[random.nextInt(VISIBILITIES.length - (orPrivate ? 0 : 1))]; }
    String inSomePackage(String name) { return (oneIn(2) ? "p/" : "q/") + name; }

    ClassWriter type(int access, String name, String parent) {
        String[] listed = interfaces.stream().filter(i -> oneIn(3)).toArray(String[]::new);
        story.append(" ").append(name).append(Arrays.toString(listed));
        ClassWriter writer = workshop.add(ClassWriter.COMPUTE_MAXS, ACC_PUBLIC | access, name, parent, listed);
        if (access == ACC_SUPER) {
            MethodVisitor code = writer.visitMethod(ACC_PUBLIC, "<init>", "()V", null, null);
            code.visitVarInsn(ALOAD, 0);
            code.visitMethodInsn(INVOKESPECIAL, parent, "<init>", "()V", false);
            code.visitInsn(RETURN);
            code.visitMaxs(0, 0);
        }
        return writer;
    }

    void method(ClassWriter writer, String owner, int access) {
        if ((access & (ACC_PRIVATE | ACC_STATIC)) == 0 && oneIn(4)) access |= ACC_ABSTRACT;
        story.append("m").append(Integer.toHexString(access));
        MethodVisitor code = writer.visitMethod(access, "m", GIVES_TEXT, null, null);
        if ((access & ACC_ABSTRACT) != 0) return;
        code.visitLdcInsn(owner);
        code.visitInsn(ARETURN);
        code.visitMaxs(0, 0);
    }

    // HotSpot strays from the specification where a static or private method of a class stands between
    // a call and the method that it selects. So only the first class has those, and only if no interface has the method.
    void declare() {
        boolean inInterfaces = !oneIn(4);
        for (int i = 0; i < 4; i++) {
            String name = inSomePackage("I" + i);
            ClassWriter writer = type(ACC_INTERFACE | ACC_ABSTRACT, name, OBJECT);
            if (inInterfaces && !oneIn(3)) method(writer, name, (oneIn(8) ? ACC_PRIVATE : ACC_PUBLIC) | (oneIn(10) ? ACC_STATIC : 0));
            if (oneIn(4)) writer.visitField(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, "f", TEXT, null, name);
            interfaces.add(name);
        }
        for (int i = 0; i < 4; i++) {
            String name = inSomePackage("C" + i);
            ClassWriter writer = type(ACC_SUPER, name, i == 0 ? OBJECT : classes.get(i - 1));
            if (i == 0 && !inInterfaces) method(writer, name, visibility(true) | (oneIn(2) ? ACC_STATIC : 0));
            else if (oneIn(2)) method(writer, name, visibility(false));
            if (oneIn(3)) writer.visitField(visibility(true) | (oneIn(4) ? 0 : ACC_STATIC), "f", TEXT, null, name);
            classes.add(name);
        }
    }

    // The caller extends one of the classes, and uses a member through its own instance or another's.
    String call(int number) throws Exception {
        String name = inSomePackage("Caller" + number), parent = anyOf(classes);
        story.setLength(0);
        MethodVisitor code = type(ACC_SUPER, name, parent).visitMethod(ACC_PUBLIC | ACC_STATIC, "run", GIVES_TEXT, null, null);
        int opcode = new int[] {INVOKEVIRTUAL, INVOKEVIRTUAL, INVOKEINTERFACE, INVOKEINTERFACE, INVOKESPECIAL, INVOKESTATIC, GETSTATIC}[random.nextInt(7)];
        boolean onInterface = opcode == INVOKEINTERFACE || opcode != INVOKEVIRTUAL && oneIn(3);
        String named = anyOf(onInterface ? interfaces : classes), receiver = opcode == INVOKESPECIAL || oneIn(2) ? name : classes.get(3);
        code.visitTypeInsn(NEW, receiver);
        code.visitInsn(DUP);
        code.visitMethodInsn(INVOKESPECIAL, receiver, "<init>", "()V", false);
        if (opcode == GETSTATIC) code.visitFieldInsn(opcode, named, "f", TEXT);
        else code.visitMethodInsn(opcode, named, "m", GIVES_TEXT, onInterface);
        code.visitInsn(ARETURN);
        code.visitMaxs(0, 0);
        return "\n " + story + " < " + parent + ": " + opcode + " " + named + " on " + receiver + " = " + workshop.run(name);
    }

    public static void main(String[] args) throws Exception {
        Workshop.report(args, 200, random -> {
            RandomHierarchies hierarchy = new RandomHierarchies(random);
            hierarchy.declare();
            StringBuilder outcome = new StringBuilder(hierarchy.story);
            for (int i = 0; i < 10; i++) outcome.append(hierarchy.call(i));
            return outcome.toString();
        });
    }
}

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

//17 21> 91c51199 d2d291c6 e6220f53 d52c7bcc 8d655a31 a92d0508 fea1db54 c48cc12b fbd96f5e 391069d0
//25> cfb46409 17519836 581fc9c3 fcd7ea3c c42d7ca1 89c0db78 d4f065c4 fdc4ff9b 966a61ce 34a91040
//17 21> 8826915a a24746b4 e248d3d7 8a0ef247 8b0ce917 31f0ca9a 1cff30f1 74958004 2b570882 d65f9bd5
//25> 55b5ebca 93fc5524 15a51d53 902a90c3 30819c93 9e285316 8e334e6d fbcff280 68718ffe fe1d16b7
