// jars: asm.jar
import java.util.Arrays;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;

public class FormatRules extends Assembled {
    static byte[] build(int version, int access, Consumer<ClassWriter> members) {
        ClassWriter writer = new ClassWriter(0);
        writer.visit(version, access, "Probe", null, "java/lang/Object", null);
        members.accept(writer);
        return writer.toByteArray();
    }

    static void show(byte[] bytes) {
        try {
            System.out.println(new FormatRules().defineClass("Probe", bytes, 0, bytes.length));
        } catch (LinkageError e) {
            System.out.println(e);
        }
    }

    static void show(Consumer<ClassWriter> members) {
        show(build(V17, ACC_PUBLIC, members));
    }

    public static void main(String[] args) {
        byte[] good = build(V17, ACC_PUBLIC, w -> w.visitField(0, "f", "I", null, null));
        show(good);
        show(Arrays.copyOf(good, good.length + 1));
        show("not a class".getBytes());
        int truncated = 0;
        for (int length = 0; length < good.length; length++)
            if (outcome(Arrays.copyOf(good, length)).equals("ClassFormatError")) truncated++;
        System.out.println(truncated == good.length);
        show(Arrays.copyOf(good, good.length - 1));
        for (int version : new int[] {44, 99, V17 | 1 << 16, Runtime.version().feature() + 44 | V_PREVIEW}) show(build(version, 0, w -> {}));
        show(build(V17, ACC_FINAL | ACC_ABSTRACT, w -> {}));
        show(build(V17, ACC_MODULE, w -> {}));
        show(build(V1_4, ACC_INTERFACE, w -> {}));
        show(w -> w.visitField(ACC_PUBLIC | ACC_PRIVATE, "f", "I", null, null));
        show(w -> w.visitField(0, "a.b", "I", null, null));
        show(w -> w.visitField(0, "f", "V", null, null));
        show(w -> w.visitField(ACC_STATIC, "f", "J", null, 1));
        show(w -> {
            for (int i = 0; i < 2; i++) w.visitField(0, "f", "I", null, null);
        });
        show(w -> w.visitMethod(0, "m", "()V", null, null));
        show(w -> w.visitMethod(ACC_NATIVE | ACC_ABSTRACT, "m", "()V", null, null));
        show(w -> w.visitMethod(ACC_NATIVE, "m", "(" + "J".repeat(128) + ")V", null, null));
        show(w -> w.visitMethod(ACC_NATIVE, "<m>", "()V", null, null));
    }
}

//> class Probe
//> java.lang.ClassFormatError: Extra bytes at the end of class file Probe
//> java.lang.ClassFormatError: Incompatible magic value 1852797984 in class file Probe
//> true
//> java.lang.ClassFormatError: Truncated class file
//> java.lang.UnsupportedClassVersionError: Probe (class file version 44.0) was compiled with an invalid major version
//17> java.lang.UnsupportedClassVersionError: Probe has been compiled by a more recent version of the Java Runtime (class file version 99.0), this version of the Java Runtime only recognizes class file versions up to 61.0
//21> java.lang.UnsupportedClassVersionError: Probe has been compiled by a more recent version of the Java Runtime (class file version 99.0), this version of the Java Runtime only recognizes class file versions up to 65.0
//25> java.lang.UnsupportedClassVersionError: Probe has been compiled by a more recent version of the Java Runtime (class file version 99.0), this version of the Java Runtime only recognizes class file versions up to 69.0
//> java.lang.UnsupportedClassVersionError: Probe (class file version 61.1) was compiled with an invalid non-zero minor version
//17> java.lang.UnsupportedClassVersionError: Preview features are not enabled for Probe (class file version 61.65535). Try running with '--enable-preview'
//21> java.lang.UnsupportedClassVersionError: Preview features are not enabled for Probe (class file version 65.65535). Try running with '--enable-preview'
//25> java.lang.UnsupportedClassVersionError: Preview features are not enabled for Probe (class file version 69.65535). Try running with '--enable-preview'
//> java.lang.ClassFormatError: Illegal class modifiers in class Probe: 0x410
//> java.lang.NoClassDefFoundError: Probe is not a class because access_flag ACC_MODULE is set
//> interface Probe
//> java.lang.ClassFormatError: Illegal field modifiers in class Probe: 0x3
//> java.lang.ClassFormatError: Illegal field name "a.b" in class Probe
//> java.lang.ClassFormatError: Field "f" in class Probe has illegal signature "V"
//> java.lang.ClassFormatError: Inconsistent constant value type in class file Probe
//> java.lang.ClassFormatError: Duplicate field name "f" with signature "I" in class file Probe
//> java.lang.ClassFormatError: Absent Code attribute in method that is not native or abstract in class file Probe
//> java.lang.ClassFormatError: Method m in class Probe has illegal modifiers: 0x500
//> java.lang.ClassFormatError: Too many arguments in method signature in class file Probe
//> java.lang.ClassFormatError: Illegal method name "<m>" in class Probe
