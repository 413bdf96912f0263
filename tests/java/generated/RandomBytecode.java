// flags: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
// flags: --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED -XX:CollectEvery=997 -Xmx32m
import java.util.*;
import jdk.internal.org.objectweb.asm.*;

// Well-typed random methods in shapes that javac never emits: values wait on the operand stack across stores to their
// locals, branches, calls and allocations. Each method returns a digest of its stack, its locals and its fields.
public class RandomBytecode implements Opcodes {
    // A stack is a string of these letters, top last. `A` is an int[8].
    static final String KINDS = "IJFDA";
    static final Type[] TYPES = {Type.INT_TYPE, Type.LONG_TYPE, Type.FLOAT_TYPE, Type.DOUBLE_TYPE, Type.getType("[I")};
    static final int LOCALS_PER_KIND = 2, COUNTERS = 2 * LOCALS_PER_KIND * KINDS.length();
    static final long[] EDGES = {0, 1, -1, 2, 7, 31, 32, 64, 255, -32768, 65536, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE};

    record Rule(int opcode, String takes, String gives) {}
    static final List<Rule> RULES = new ArrayList<>();
    static {
        for (int k = 0; k < 4; k++) {
            String t = KINDS.substring(k, k + 1);
            for (int opcode = IADD; opcode <= IREM; opcode += 4) RULES.add(new Rule(opcode + k, t + t, t));
            RULES.add(new Rule(INEG + k, t, t));
            for (int to = 0, n = 0; to < 4; to++) if (to != k) RULES.add(new Rule(I2L + 3 * k + n++, t, KINDS.substring(to, to + 1)));
            for (int opcode = ISHL; k < 2 && opcode <= IXOR; opcode += 2) RULES.add(new Rule(opcode + k, opcode < IAND ? t + "I" : t + t, t));
        }
        for (int opcode = I2B; opcode <= I2S; opcode++) RULES.add(new Rule(opcode, "I", "I"));
        for (int opcode = LCMP; opcode <= DCMPG; opcode++) RULES.add(new Rule(opcode, opcode == LCMP ? "JJ" : opcode < DCMPL ? "FF" : "DD", "I"));
        RULES.add(new Rule(ARRAYLENGTH, "A", "I"));
    }

    final Random random;
    final MethodVisitor code;
    String stack = "";

    RandomBytecode(Random random, MethodVisitor code) { this.random = random; this.code = code; }

    static Type type(char kind) { return TYPES[KINDS.indexOf(kind)]; }
    char anyKind() { return KINDS.charAt(random.nextInt(3) == 0 ? 0 : random.nextInt(KINDS.length())); }
    int local(char kind) { return 2 * (KINDS.indexOf(kind) * LOCALS_PER_KIND + random.nextInt(LOCALS_PER_KIND)); }
    char pop() { char top = stack.charAt(stack.length() - 1); stack = stack.substring(0, stack.length() - 1); return top; }

    void constant(char kind) {
        long value = random.nextInt(3) == 0 ? random.nextLong() : EDGES[random.nextInt(EDGES.length)];
        switch (kind) {
            case 'I' -> code.visitLdcInsn((int) value);
            case 'J' -> code.visitLdcInsn(value);
            case 'F' -> code.visitLdcInsn(value / 4f);
            case 'D' -> code.visitLdcInsn(value / 4d);
            default -> { code.visitIntInsn(BIPUSH, 8); code.visitIntInsn(NEWARRAY, T_INT); }
        }
    }

    void push(char kind) {
        switch (random.nextInt(5)) {
            case 0 -> constant(kind);
            case 1 -> code.visitFieldInsn(GETSTATIC, "Made", "static" + kind, type(kind).getDescriptor());
            default -> code.visitVarInsn(type(kind).getOpcode(ILOAD), local(kind));
        }
        stack += kind;
    }

    void store() {
        char kind = pop();
        if (random.nextInt(4) == 0) code.visitFieldInsn(PUTSTATIC, "Made", "static" + kind, type(kind).getDescriptor());
        else code.visitVarInsn(type(kind).getOpcode(ISTORE), local(kind));
    }

    // Leaves these kinds on top, using as many as it can of those that are there.
    void take(String kinds) {
        int present = kinds.length();
        while (!stack.endsWith(kinds.substring(0, present))) present--;
        for (char kind : kinds.substring(present).toCharArray()) push(kind);
        stack = stack.substring(0, stack.length() - kinds.length());
    }

    void settle(String wanted) {
        while (!wanted.startsWith(stack)) store();
        while (!stack.equals(wanted)) push(wanted.charAt(stack.length()));
    }

    void compute() {
        Rule rule = RULES.get(random.nextInt(RULES.size()));
        take(rule.takes);
        if (List.of(IDIV, LDIV, IREM, LREM).contains(rule.opcode) && random.nextInt(4) > 0) {
            code.visitInsn(rule.gives.equals("I") ? ICONST_1 : LCONST_1);
            code.visitInsn(type(rule.gives.charAt(0)).getOpcode(IOR));
        }
        code.visitInsn(rule.opcode);
        stack += rule.gives;
    }

    // Where the top `slots` slots start, or -1 if that would split a value.
    int boundary(int slots) {
        int at = stack.length();
        while (slots > 0 && at > 0) slots -= type(stack.charAt(--at)).getSize();
        return slots == 0 ? at : -1;
    }

    void shuffle() {
        int copied = 1 + random.nextInt(2), under = random.nextInt(3), top = boundary(copied), below = boundary(copied + under);
        if (top < 0 || below < 0) return;
        boolean swaps = copied == 1 && under == 1 && random.nextBoolean();
        code.visitInsn(swaps ? SWAP : DUP + 3 * (copied - 1) + under);
        stack = stack.substring(0, below) + stack.substring(top) + stack.substring(below, swaps ? top : stack.length());
    }

    void element() {
        take("AI");
        code.visitIntInsn(BIPUSH, random.nextInt(20) == 0 ? 8 : 7);
        code.visitInsn(IAND);
        boolean stores = random.nextBoolean();
        if (stores) code.visitVarInsn(ILOAD, local('I'));
        code.visitInsn(stores ? IASTORE : IALOAD);
        if (!stores) stack += 'I';
    }

    void call() {
        char first = anyKind(), second = anyKind();
        take("" + first + second);
        code.visitMethodInsn(INVOKESTATIC, "Made", "keepFirst", Type.getMethodDescriptor(type(first), type(first), type(second)), false);
        stack += first;
    }

    void branch(int depth) {
        int opcode = IFEQ + random.nextInt(IF_ACMPNE - IFEQ + 1);
        take(opcode < IF_ICMPEQ ? "I" : opcode < IF_ACMPEQ ? "II" : "AA");
        Label otherwise = new Label(), end = new Label();
        String before = stack;
        code.visitJumpInsn(opcode, otherwise);
        block(depth + 1);
        String after = stack;
        code.visitJumpInsn(GOTO, end);
        code.visitLabel(otherwise);
        stack = before;
        block(depth + 1);
        settle(after);
        code.visitLabel(end);
    }

    void loop(int depth) {
        Label start = new Label();
        String before = stack;
        code.visitInsn(ICONST_3);
        code.visitVarInsn(ISTORE, COUNTERS + depth);
        code.visitLabel(start);
        block(depth + 1);
        settle(before);
        code.visitIincInsn(COUNTERS + depth, -1);
        code.visitVarInsn(ILOAD, COUNTERS + depth);
        code.visitJumpInsn(IFGT, start);
    }

    void block(int depth) {
        for (int steps = random.nextInt(depth == 0 ? 80 : 8); steps > 0; steps--) {
            switch (stack.length() > 8 ? 0 : random.nextInt(depth < 3 ? 14 : 12)) {
                case 0, 1 -> { if (!stack.isEmpty()) store(); }
                case 2, 3 -> push(anyKind());
                case 4, 5, 6 -> compute();
                case 7, 8 -> shuffle();
                case 9 -> code.visitIincInsn(local('I'), random.nextInt(600) - 300);
                case 10 -> element();
                case 11 -> call();
                case 12 -> branch(depth);
                default -> loop(depth);
            }
        }
    }

    public static class Digest {
        static long value;
        public static void add(int x) { add((long) x); }
        public static void add(long x) { value = value * 1_000_003 + x; }
        public static void add(float x) { add(Float.floatToIntBits(x)); }
        public static void add(double x) { add(Double.doubleToLongBits(x)); }
        public static void add(int[] x) { add(Arrays.hashCode(x)); }
    }

    void digest(char kind) { code.visitMethodInsn(INVOKESTATIC, "RandomBytecode$Digest", "add", "(" + type(kind) + ")V", false); }

    void body() {
        Label start = new Label(), handler = new Label(), end = new Label();
        code.visitTryCatchBlock(start, handler, handler, "java/lang/RuntimeException");
        for (int i = 0; i < KINDS.length() * LOCALS_PER_KIND; i++) {
            char kind = KINDS.charAt(i / LOCALS_PER_KIND);
            constant(kind);
            code.visitVarInsn(type(kind).getOpcode(ISTORE), 2 * i);
            constant(kind);
            code.visitFieldInsn(PUTSTATIC, "Made", "static" + kind, type(kind).getDescriptor());
        }
        code.visitLabel(start);
        block(0);
        while (!stack.isEmpty()) digest(pop());
        code.visitJumpInsn(GOTO, end);
        code.visitLabel(handler);
        code.visitInsn(POP);
        code.visitLabel(end);
        for (int i = 0; i < KINDS.length() * LOCALS_PER_KIND; i++) {
            char kind = KINDS.charAt(i / LOCALS_PER_KIND);
            code.visitVarInsn(type(kind).getOpcode(ILOAD), 2 * i);
            digest(kind);
            code.visitFieldInsn(GETSTATIC, "Made", "static" + kind, type(kind).getDescriptor());
            digest(kind);
        }
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    // keepFirst(a, b) stores b in its field and returns a.
    static void members(ClassWriter writer) {
        for (char second : KINDS.toCharArray()) {
            writer.visitField(ACC_STATIC, "static" + second, type(second).getDescriptor(), null, null);
            for (Type first : TYPES) {
                MethodVisitor code = writer.visitMethod(ACC_STATIC, "keepFirst", Type.getMethodDescriptor(first, first, type(second)), null, null);
                code.visitVarInsn(type(second).getOpcode(ILOAD), first.getSize());
                code.visitFieldInsn(PUTSTATIC, "Made", "static" + second, type(second).getDescriptor());
                code.visitVarInsn(first.getOpcode(ILOAD), 0);
                code.visitInsn(first.getOpcode(IRETURN));
                code.visitMaxs(0, 0);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Workshop.report(args, 200, random -> {
            Workshop workshop = new Workshop();
            ClassWriter writer = workshop.add(ClassWriter.COMPUTE_FRAMES, ACC_PUBLIC, "Made", "java/lang/Object");
            members(writer);
            new RandomBytecode(random, writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "()V", null, null)).body();
            Digest.value = 0;
            // The later calls run whatever the VM has made of the method after its first.
            return workshop.run("Made") + workshop.run("Made") + workshop.run("Made") + " " + Digest.value;
        });
    }
}

//> 753baf02 4b7bf86b 50ff324 f9636b22 20db8f28 f87dcbc2 85435cfd 3b8b9a74 1e6f0fad b9c122fc
//> ce02d361 e33afba9 c0815452 22cd214 6241e317 863a8ffb 75a58471 26f4c49b 4ca0b0bc 6678a67b
