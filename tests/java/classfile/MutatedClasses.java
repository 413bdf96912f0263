// jars: asm.jar
import java.util.Random;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** Changes one byte at a time. The class is assembled here, so that its bytes do not depend on the compiler. */
public class MutatedClasses extends Assembled {
    static byte[] sample(int version) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        writer.visit(version, ACC_PUBLIC | ACC_SUPER, "Probe", null, "java/lang/Object", new String[] {"java/lang/Cloneable"});
        writer.visitSource("Probe.java", null);
        writer.visitField(ACC_STATIC, "total", "J", null, 7L);
        MethodVisitor m = writer.visitMethod(ACC_STATIC, "m", "([JI)Ljava/lang/Number;", null, null);
        Label loop = new Label(), done = new Label(), handler = new Label();
        m.visitTryCatchBlock(loop, done, handler, "java/lang/RuntimeException");
        m.visitLabel(loop);
        m.visitLineNumber(3, loop);
        m.visitVarInsn(ILOAD, 1);
        m.visitTableSwitchInsn(0, 0, done, done);
        m.visitLabel(done);
        m.visitVarInsn(ALOAD, 0);
        m.visitVarInsn(ILOAD, 1);
        emit(m, LALOAD, DUP2);
        m.visitVarInsn(LSTORE, 2);
        m.visitFieldInsn(PUTSTATIC, "Probe", "total", "J");
        m.visitIincInsn(1, -1);
        m.visitVarInsn(ILOAD, 1);
        m.visitJumpInsn(IFGT, loop);
        m.visitTypeInsn(NEW, "java/lang/Long");
        emit(m, DUP);
        m.visitVarInsn(LLOAD, 2);
        m.visitMethodInsn(INVOKESPECIAL, "java/lang/Long", "<init>", "(J)V", false);
        emit(m, ARETURN);
        m.visitLabel(handler);
        emit(m, ATHROW);
        m.visitMaxs(0, 0);
        return writer.toByteArray();
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        for (int version : new int[] {V1_5, V17}) {
            byte[] original = sample(version);
            StringBuilder accepted = new StringBuilder();
            for (int position = 0; position < original.length; position++) {
                int count = 0;
                for (int i = 0; i < 4; i++) {
                    byte[] bytes = original.clone();
                    bytes[position] ^= 1 << random.nextInt(8);
                    if (outcome(bytes).equals("accepted")) count++;
                }
                accepted.append(count).append(position % 100 == 99 ? "\n" : "");
            }
            System.out.println(accepted);
        }
    }
}

//> 0000440100000434440010000000000000000000000000000000000000000000000000044324434430004434400000444444
//> 4400030000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000000
//> 0000000000000000000000021000000244444344443300000000003444142300024444442242444400042443443342400000
//> 0000044020000030000000034020000000000444400000000000000000000000000000000004010000000000000001020000
//> 00000000444444444444444444444444444444444440000000003440001000001
//> 0000000300000342340000000000000000000000000000000000000000000000000000043344343440004444400000444444
//> 4400030000000000000000000000000000000000000000000000000000000000003000000000000000000000000000000000
//> 0000000000000000000000044444323334430000000000000000000000000033444434434434400044344443343400000000
//> 0044000000020000000044010000000000434200000044000000000000000000000000004000000000000000000020000000
//> 00000000000000100000003440000000001
