// jars: asm.jar
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Each piece of code goes through type inference (49), fail-over (50) and type checking (61). */
public class TypeRules extends Assembled {
    static void check(String title, String name, String descriptor, Consumer<MethodVisitor> code) {
        StringBuilder line = new StringBuilder(title + ":");
        for (int version : new int[] {V1_5, V1_6, V17}) line.append(' ').append(outcome(probe(version, name, descriptor, code)));
        System.out.println(line);
    }

    static void check(String title, String descriptor, int... opcodes) {
        check(title, "m", descriptor, m -> emit(m, opcodes));
    }

    static void returned(String from, String to) {
        check(from + " as " + to, "m", "(" + from + ")" + to, m -> {
            m.visitVarInsn(ALOAD, 0);
            emit(m, ARETURN);
        });
    }

    static void construct(MethodVisitor m, String owner) {
        m.visitMethodInsn(INVOKESPECIAL, owner, "<init>", "()V", false);
    }

    static void stack() {
        check("underflow", "()V", POP, RETURN);
        check("overflow", "()V", LCONST_0, DUP2, DUP2, DUP2, RETURN);
        check("half a long", "()V", LCONST_0, POP, RETURN);
        check("long under dup_x1", "()V", LCONST_0, ICONST_0, DUP_X1, RETURN);
        check("long under dup_x2", "()V", LCONST_0, ICONST_0, DUP_X2, RETURN);
        check("two ints as a long", "()J", ICONST_0, ICONST_0, LRETURN);
        check("int as a reference", "()Ljava/lang/Object;", ICONST_0, ARETURN);
        check("no result", "()I", RETURN);
        check("off the end", "()V", NOP);
        check("dead code", "()V", RETURN, POP);
        check("long torn by a store", "m", "(J)J", m -> {
            emit(m, ICONST_0);
            m.visitVarInsn(ISTORE, 1);
            m.visitVarInsn(LLOAD, 0);
            emit(m, LRETURN);
        });
        check("local out of range", "m", "()V", m -> {
            emit(m, LCONST_0);
            m.visitVarInsn(LSTORE, 5);
            emit(m, RETURN);
        });
    }

    static void assignment() {
        returned("Ljava/lang/Integer;", "Ljava/lang/Number;");
        returned("Ljava/lang/Number;", "Ljava/lang/Integer;");
        returned("Ljava/lang/Object;", "Ljava/lang/Runnable;");
        returned("[I", "Ljava/lang/Cloneable;");
        returned("[I", "Ljava/lang/Runnable;");
        returned("[I", "[Ljava/lang/Object;");
        returned("[[I", "[Ljava/lang/Object;");
        returned("[B", "[Z");
        check("missing class, never compared", "m", "()Ljava/lang/Runnable;", m -> {
            emit(m, ACONST_NULL);
            m.visitTypeInsn(CHECKCAST, "Missing");
            emit(m, ARETURN);
        });
        check("missing class, compared", "m", "()V", m -> {
            emit(m, ACONST_NULL);
            m.visitTypeInsn(CHECKCAST, "Missing");
            emit(m, ATHROW);
        });
        for (String type : new String[] {"Ljava/lang/Object;", "Ljava/lang/String;", "LProbe;", "[I"})
            check("protected clone of " + type, "m", "(" + type + ")V", m -> {
                m.visitVarInsn(ALOAD, 0);
                m.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Object", "clone", "()Ljava/lang/Object;", false);
                emit(m, RETURN);
            });
        for (String wanted : new String[] {"Ljava/lang/Number;", "Ljava/lang/Long;"})
            check("merge without a frame, as " + wanted, "m", "(ZLjava/lang/Long;Ljava/lang/Integer;)" + wanted, m -> {
                Label join = new Label();
                m.visitVarInsn(ALOAD, 1);
                m.visitVarInsn(ILOAD, 0);
                m.visitJumpInsn(IFEQ, join);
                emit(m, POP);
                m.visitVarInsn(ALOAD, 2);
                m.visitLabel(join);
                emit(m, ARETURN);
            });
    }

    static void construction() {
        check("constructor without super", "<init>", "()V", m -> emit(m, RETURN));
        check("field stored before super", "<init>", "()V", m -> {
            m.visitVarInsn(ALOAD, 0);
            emit(m, DUP, ICONST_1);
            m.visitFieldInsn(PUTFIELD, "Probe", "field", "I");
            construct(m, "java/lang/Object");
            emit(m, RETURN);
        });
        check("uninitialized result", "m", "()Ljava/lang/Object;", m -> {
            m.visitTypeInsn(NEW, "java/lang/Object");
            emit(m, ARETURN);
        });
        check("constructor of another class", "m", "()V", m -> {
            m.visitTypeInsn(NEW, "java/lang/String");
            construct(m, "java/lang/Object");
            emit(m, RETURN);
        });
        check("constructed twice", "m", "()V", m -> {
            m.visitTypeInsn(NEW, "java/lang/Object");
            emit(m, DUP);
            construct(m, "java/lang/Object");
            construct(m, "java/lang/Object");
            emit(m, RETURN);
        });
        check("failure of super swallowed", "<init>", "()V", m -> {
            Label start = new Label(), end = new Label(), handler = new Label();
            m.visitTryCatchBlock(start, end, handler, null);
            m.visitLabel(start);
            m.visitVarInsn(ALOAD, 0);
            construct(m, "java/lang/Object");
            m.visitLabel(end);
            emit(m, RETURN);
            m.visitLabel(handler);
            m.visitFrame(F_NEW, 0, null, 1, new Object[] {"java/lang/Throwable"});
            emit(m, RETURN);
        });
    }

    public static void main(String[] args) {
        stack();
        assignment();
        construction();
    }
}

//> underflow: VerifyError VerifyError VerifyError
//> overflow: VerifyError VerifyError VerifyError
//> half a long: VerifyError VerifyError VerifyError
//> long under dup_x1: VerifyError VerifyError VerifyError
//> long under dup_x2: accepted accepted accepted
//> two ints as a long: VerifyError VerifyError VerifyError
//> int as a reference: VerifyError VerifyError VerifyError
//> no result: VerifyError VerifyError VerifyError
//> off the end: VerifyError VerifyError VerifyError
//> dead code: accepted accepted VerifyError
//> long torn by a store: VerifyError VerifyError VerifyError
//> local out of range: VerifyError VerifyError VerifyError
//> Ljava/lang/Integer; as Ljava/lang/Number;: accepted accepted accepted
//> Ljava/lang/Number; as Ljava/lang/Integer;: VerifyError VerifyError VerifyError
//> Ljava/lang/Object; as Ljava/lang/Runnable;: accepted accepted accepted
//> [I as Ljava/lang/Cloneable;: accepted accepted accepted
//> [I as Ljava/lang/Runnable;: accepted accepted VerifyError
//> [I as [Ljava/lang/Object;: VerifyError VerifyError VerifyError
//> [[I as [Ljava/lang/Object;: accepted accepted accepted
//> [B as [Z: VerifyError VerifyError VerifyError
//> missing class, never compared: accepted accepted accepted
//> missing class, compared: NoClassDefFoundError NoClassDefFoundError NoClassDefFoundError
//> protected clone of Ljava/lang/Object;: VerifyError VerifyError VerifyError
//> protected clone of Ljava/lang/String;: VerifyError VerifyError VerifyError
//> protected clone of LProbe;: accepted accepted accepted
//> protected clone of [I: accepted accepted accepted
//> merge without a frame, as Ljava/lang/Number;: accepted accepted VerifyError
//> merge without a frame, as Ljava/lang/Long;: VerifyError VerifyError VerifyError
//> constructor without super: VerifyError VerifyError VerifyError
//> field stored before super: accepted accepted accepted
//> uninitialized result: VerifyError VerifyError VerifyError
//> constructor of another class: VerifyError VerifyError VerifyError
//> constructed twice: VerifyError VerifyError VerifyError
//> failure of super swallowed: VerifyError VerifyError VerifyError
