// jars: asm.jar
// flags:
// flags: -Xmn1m -XX:-UseCompressedOops
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Seeded random methods that javac would never write: values wait on the operand stack while their locals change,
 * across branches, loops, calls and collections. Every value ends up in a checksum, which must be HotSpot's.
 */
public class RandomBytecode extends ClassLoader implements Opcodes {
    static final String TYPES = "IJFDA";
    static final long[] EDGES = {0, 1, -1, 2, 31, 32, 63, 64, 255, -128, 32767, -32768, 32768, 65535, Integer.MAX_VALUE,
        Integer.MIN_VALUE, 1L << 32, 0xffffffffL, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] ODD = {Double.NaN, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0.5, -1e30};
    static final int COUNTER = 20;

    static long checksum;
    static Object garbage;

    public static void take(int value) { checksum = checksum * 1_000_003 + value; }
    public static void take(long value) { checksum = checksum * 1_000_003 + value; }
    public static void take(float value) { take(Float.floatToIntBits(value)); }
    public static void take(double value) { take(Double.doubleToLongBits(value)); }
    public static void take(Object value) { take(value == null ? -7 : ((int[]) value).length); }

    public static Object make(int length) {
        garbage = new byte[8_000];
        return new int[length & 15];
    }

    final Random random;
    final List<Character> stack = new ArrayList<>();
    MethodVisitor code;

    RandomBytecode(long seed) { random = new Random(seed); }

    static Type typeOf(char type) { return type == 'A' ? Type.getType(Object.class) : Type.getType("" + type); }
    static int size(char type) { return typeOf(type).getSize(); }
    char top() { return stack.get(stack.size() - 1); }
    char pop() { return stack.remove(stack.size() - 1); }
    int local(char type) { return TYPES.indexOf(type) * 4 + random.nextInt(2) * 2; }

    void call(String name, String descriptor) {
        code.visitMethodInsn(INVOKESTATIC, "RandomBytecode", name, descriptor, false);
    }

    void constant(char type) {
        long bits = random.nextInt(4) == 0 ? random.nextLong() : EDGES[random.nextInt(EDGES.length)];
        double real = random.nextInt(3) == 0 ? ODD[random.nextInt(ODD.length)] : bits;
        switch (type) {
            case 'I' -> code.visitLdcInsn((int) bits);
            case 'J' -> code.visitLdcInsn(bits);
            case 'F' -> code.visitLdcInsn((float) real);
            case 'D' -> code.visitLdcInsn(real);
            default -> code.visitInsn(ACONST_NULL);
        }
        stack.add(type);
    }

    void push(char type) {
        if (random.nextInt(3) == 0) {
            constant(type);
        } else {
            code.visitVarInsn(typeOf(type).getOpcode(ILOAD), local(type));
            stack.add(type);
        }
    }

    void store() {
        char type = pop();
        code.visitVarInsn(typeOf(type).getOpcode(ISTORE), local(type));
    }

    void consume() { call("take", "(" + typeOf(pop()).getDescriptor() + ")V"); }

    void operate() {
        char type = top();
        if (type == 'A') return;
        int[] operators = {IADD, ISUB, IMUL, IDIV, IREM, INEG, IAND, IOR, IXOR, ISHL, ISHR, IUSHR};
        int operator = operators[random.nextInt(type == 'I' || type == 'J' ? operators.length : 6)];
        if (operator != INEG) {
            push(operator >= ISHL && operator <= IUSHR ? 'I' : type);
            pop();
        }
        code.visitInsn(typeOf(type).getOpcode(operator));
    }

    void convert() {
        char from = pop();
        int choice = random.nextInt(3), position = TYPES.indexOf(from);
        if (from == 'I' && random.nextBoolean()) {
            int kind = random.nextInt(4);
            if (kind < 3) code.visitInsn(I2B + kind); else call("make", "(I)Ljava/lang/Object;");
            stack.add(kind < 3 ? 'I' : 'A');
        } else if (from == 'A') {
            code.visitTypeInsn(INSTANCEOF, "[I");
            stack.add('I');
        } else {
            code.visitInsn(I2L + position * 3 + choice);
            stack.add(TYPES.charAt(choice < position ? choice : choice + 1));
        }
    }

    /** How many values from `end` down fill exactly `slots` slots, or -1. */
    int valuesIn(int end, int slots) {
        int count = 0;
        while (slots > 0 && count < end) slots -= size(stack.get(end - ++count));
        return slots == 0 ? count : -1;
    }

    void shuffle() {
        int copiedSlots = 1 + random.nextInt(2), skippedSlots = random.nextInt(3), end = stack.size();
        int copied = valuesIn(end, copiedSlots), skipped = copied < 0 ? -1 : valuesIn(end - copied, skippedSlots);
        if (skipped < 0) return;
        if (copiedSlots == 1 && skippedSlots == 1 && random.nextBoolean()) {
            code.visitInsn(SWAP);
            stack.add(end - 2, pop());
        } else {
            code.visitInsn((copiedSlots == 1 ? DUP : DUP2) + skippedSlots);
            stack.addAll(end - copied - skipped, List.copyOf(stack.subList(end - copied, end)));
        }
    }

    void jumpIf(Label target) {
        char type = pop();
        boolean two = type != 'I' && type != 'A' || random.nextBoolean();
        if (two) {
            push(type);
            pop();
        }
        if (type == 'J') code.visitInsn(LCMP);
        if (type == 'F' || type == 'D') code.visitInsn((type == 'F' ? FCMPL : DCMPL) + random.nextInt(2));
        int opcode = type == 'A' ? (two ? IF_ACMPEQ : IFNULL) + random.nextInt(2)
                                 : (type == 'I' && two ? IF_ICMPEQ : IFEQ) + random.nextInt(6);
        code.visitJumpInsn(opcode, target);
    }

    /** Leaves the stack as it found it, but may replace its top. */
    void balanced() {
        push(TYPES.charAt(random.nextInt(5)));
        operate();
        if (random.nextBoolean()) store(); else consume();
        if (!stack.isEmpty()) operate();
    }

    void branch() {
        Label join = new Label();
        jumpIf(join);
        balanced();
        code.visitLabel(join);
    }

    void loop() {
        Label start = new Label(), end = new Label();
        int form = random.nextInt(3);
        code.visitInsn(ICONST_0);
        code.visitVarInsn(ISTORE, COUNTER);
        code.visitLabel(start);
        if (form == 0) {
            code.visitVarInsn(ILOAD, COUNTER);
            code.visitInsn(ICONST_3);
            code.visitJumpInsn(IF_ICMPGE, end);
        }
        balanced();
        code.visitIincInsn(COUNTER, 1);
        if (form != 0) code.visitVarInsn(ILOAD, COUNTER);
        if (form == 1) code.visitInsn(ICONST_3);
        if (form == 2) code.visitLookupSwitchInsn(end, new int[] {-9, 1, 2}, new Label[] {end, start, start});
        else code.visitJumpInsn(form == 0 ? GOTO : IF_ICMPLT, start);
        code.visitLabel(end);
    }

    void step() {
        if (stack.size() < 2) push(TYPES.charAt(random.nextInt(5)));
        switch (stack.size() > 9 ? 0 : random.nextInt(14)) {
            case 0 -> consume();
            case 1, 2 -> store();
            case 3, 4 -> operate();
            case 5 -> convert();
            case 6, 7 -> shuffle();
            case 8 -> branch();
            case 9 -> loop();
            case 10 -> code.visitIincInsn(local('I'), random.nextInt(600) - 300);
            default -> push(TYPES.charAt(random.nextInt(5)));
        }
    }

    /** A division by zero ends a block, and the next begins with the locals as they were. */
    void block() {
        Label start = new Label(), handler = new Label(), next = new Label();
        code.visitTryCatchBlock(start, handler, handler, "java/lang/ArithmeticException");
        code.visitLabel(start);
        for (int i = 0; i < 40; i++) step();
        while (!stack.isEmpty()) consume();
        code.visitJumpInsn(GOTO, next);
        code.visitLabel(handler);
        code.visitInsn(POP);
        code.visitLabel(next);
    }

    Class<?> generate() {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V1_5, ACC_PUBLIC, "Generated", null, "java/lang/Object", null);
        code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "()V", null, null);
        for (int slot = 0; slot < COUNTER; slot += 2) {
            constant(TYPES.charAt(slot / 4));
            code.visitVarInsn(typeOf(pop()).getOpcode(ISTORE), slot);
        }
        for (int i = 0; i < 12; i++) block();
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
        byte[] bytes = writer.toByteArray();
        return defineClass(null, bytes, 0, bytes.length);
    }

    public static void main(String[] args) throws Exception {
        int seeds = args.length > 0 ? Integer.parseInt(args[0]) : 120;
        for (int seed = 1; seed <= seeds; seed++) {
            new RandomBytecode(seed).generate().getMethod("run").invoke(null);
            if (seed % 20 == 0) System.out.println("to seed " + seed + ": " + Long.toHexString(checksum));
        }
    }
}

//> to seed 20: c145fbac401e6473
//> to seed 40: 79f77e24717a04e0
//> to seed 60: 5e95e0f6abde5cee
//> to seed 80: 3f112baa2c53ca6
//> to seed 100: a66d2c382b1b411a
//> to seed 120: d8909f4834fd4745
