// jars: asm.jar
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** jsr and ret, as compilers wrote `finally` before Java 6. Local 0 collects the order of events as digits. */
public class Subroutines extends Assembled {
    static void note(MethodVisitor m, int digit) {
        m.visitVarInsn(ILOAD, 0);
        m.visitIntInsn(BIPUSH, 10);
        emit(m, IMUL, ICONST_0 + digit, IADD);
        m.visitVarInsn(ISTORE, 0);
    }

    static void finish(MethodVisitor m) {
        m.visitVarInsn(ILOAD, 0);
        emit(m, IRETURN);
    }

    static void begin(MethodVisitor m, Label entry, int local, int digit) {
        m.visitLabel(entry);
        m.visitVarInsn(ASTORE, local);
        note(m, digit);
    }

    static void check(String title, Consumer<MethodVisitor> code) {
        System.out.println(title + ": " + outcome(probe(V1_4, "run", "(I)I", code), 0));
    }

    static void twiceAroundCollection(MethodVisitor m) {
        Label subroutine = new Label();
        m.visitLdcInsn(0x7ffffff0);
        m.visitVarInsn(ISTORE, 2);
        m.visitJumpInsn(JSR, subroutine);
        m.visitIincInsn(2, 1);
        emit(m, ICONST_2);
        m.visitIntInsn(NEWARRAY, T_INT);
        m.visitVarInsn(ASTORE, 2);
        m.visitJumpInsn(JSR, subroutine);
        m.visitVarInsn(ALOAD, 2);
        emit(m, ARRAYLENGTH);
        m.visitVarInsn(ILOAD, 0);
        emit(m, IADD, IRETURN);
        begin(m, subroutine, 1, 1);
        m.visitMethodInsn(INVOKESTATIC, "java/lang/System", "gc", "()V", false);
        m.visitVarInsn(RET, 1);
    }

    static void nested(MethodVisitor m, int innerReturn) {
        Label outer = new Label(), inner = new Label();
        m.visitJumpInsn(JSR, outer);
        note(m, 4);
        finish(m);
        begin(m, outer, 1, 1);
        m.visitJumpInsn(JSR, inner);
        note(m, 3);
        m.visitVarInsn(RET, 1);
        begin(m, inner, 2, 2);
        m.visitVarInsn(RET, innerReturn);
    }

    static void leftByJump(MethodVisitor m) {
        Label loop = new Label(), subroutine = new Label();
        m.visitLabel(loop);
        m.visitJumpInsn(JSR, subroutine);
        finish(m);
        begin(m, subroutine, 1, 1);
        m.visitVarInsn(ILOAD, 0);
        m.visitIntInsn(BIPUSH, 100);
        m.visitJumpInsn(IF_ICMPLT, loop);
        m.visitVarInsn(RET, 1);
    }

    static void catching(MethodVisitor m, boolean inside) {
        Label start = new Label(), end = new Label(), handler = new Label(), subroutine = new Label();
        m.visitTryCatchBlock(inside ? subroutine : start, end, handler, null);
        m.visitLabel(start);
        m.visitJumpInsn(JSR, subroutine);
        m.visitJumpInsn(JSR, subroutine);
        finish(m);
        m.visitLabel(subroutine);
        m.visitVarInsn(ASTORE, 1);
        Label guarded = new Label(), inner = new Label();
        if (inside) m.visitTryCatchBlock(guarded, inner, inner, null);
        m.visitLabel(guarded);
        note(m, 1);
        emit(m, ACONST_NULL, ATHROW);
        m.visitLabel(inner);
        emit(m, POP);
        m.visitVarInsn(RET, 1);
        m.visitLabel(end);
        m.visitLabel(handler);
        note(m, 2);
        finish(m);
    }

    static void misused(String title, Consumer<MethodVisitor> rest) {
        check(title, m -> {
            Label subroutine = new Label();
            m.visitJumpInsn(JSR, subroutine);
            finish(m);
            begin(m, subroutine, 1, 1);
            rest.accept(m);
        });
    }

    public static void main(String[] args) {
        check("called with an int and with an array in one local", Subroutines::twiceAroundCollection);
        check("nested", m -> nested(m, 2));
        check("two levels left at once", m -> nested(m, 1));
        check("left by a jump", Subroutines::leftByJump);
        check("left by an exception", m -> catching(m, false));
        check("under two handlers", m -> catching(m, true));
        misused("ret through an int", m -> m.visitVarInsn(RET, 0));
        misused("return address loaded", m -> {
            m.visitVarInsn(ALOAD, 1);
            finish(m);
        });
        misused("falls off the end", m -> emit(m, NOP));
        check("recursive", m -> {
            Label subroutine = new Label();
            m.visitJumpInsn(JSR, subroutine);
            finish(m);
            begin(m, subroutine, 1, 1);
            m.visitJumpInsn(JSR, subroutine);
            m.visitVarInsn(RET, 1);
        });
        for (int version : new int[] {V1_6, V1_7})
            System.out.println(version + ": " + outcome(probe(version, "run", "(I)I", m -> nested(m, 2)), 0));
    }
}

//> called with an int and with an array in one local: gives 13
//> nested: gives 1234
//> two levels left at once: gives 124
//> left by a jump: gives 111
//> left by an exception: gives 12
//> under two handlers: gives 12
//> ret through an int: VerifyError
//> return address loaded: VerifyError
//> falls off the end: VerifyError
//> recursive: VerifyError
//> 50: gives 1234
//> 51: VerifyError
