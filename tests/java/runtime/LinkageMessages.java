// jars: asm.jar
import static org.objectweb.asm.Opcodes.*;

import java.lang.reflect.InvocationTargetException;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

// The VM's messages for classes that do not fit together, some of which differ by release.
public class LinkageMessages {
    static class Loader extends ClassLoader {
        Class<?> define(String name, byte[] bytes) {
            return defineClass(name, bytes, 0, bytes.length);
        }
    }

    interface Attempt {
        void run(Loader loader) throws Exception;
    }

    static byte[] type(int access, String name, String parent, String implemented, Consumer<ClassWriter> members) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(V17, access, name, null, parent, implemented == null ? null : new String[] {implemented});
        members.accept(writer);
        return writer.toByteArray();
    }

    static byte[] child(String name, String parent, String implemented) {
        return type(ACC_PUBLIC, name, parent, implemented, writer -> {});
    }

    static void show(Attempt attempt) throws Exception {
        Throwable error = null;
        try {
            attempt.run(new Loader());
        } catch (InvocationTargetException wrapped) {
            error = wrapped.getCause();
        } catch (LinkageError thrown) {
            error = thrown;
        }
        System.out.println(String.valueOf(error).replaceAll("@[0-9a-fx]+", "@"));
    }

    static void execute(Consumer<MethodVisitor> code) throws Exception {
        show(loader -> loader.define("User", type(ACC_PUBLIC, "User", "java/lang/Object", null, writer -> {
            MethodVisitor method = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", "()V", null, null);
            code.accept(method);
            method.visitInsn(RETURN);
            method.visitMaxs(0, 0);
        })).getMethod("run").invoke(null));
    }

    static void extendSealed(int access, String permitted, String name) throws Exception {
        show(loader -> {
            loader.define("p.Sealed", type(ACC_PUBLIC | access, "p/Sealed", "java/lang/Object", null,
                    writer -> writer.visitPermittedSubclass(permitted)));
            boolean isInterface = (access & ACC_INTERFACE) != 0;
            loader.define(null, type(0, name, isInterface ? "java/lang/Object" : "p/Sealed",
                    isInterface ? "p/Sealed" : null, writer -> {}));
        });
    }

    public static void main(String[] args) throws Exception {
        execute(code -> code.visitFieldInsn(GETSTATIC, "java/lang/Integer", "gone", "I"));
        execute(code -> code.visitFieldInsn(GETSTATIC, "java/lang/Integer", "gone", "[[Ljava/lang/String;"));
        execute(code -> code.visitFieldInsn(GETSTATIC, "java/awt/Point", "x", "I"));
        execute(code -> code.visitMethodInsn(INVOKESTATIC, "java/lang/Integer", "gone", "()[J", false));
        execute(code -> code.visitMethodInsn(INVOKESTATIC, "java/lang/String", "length", "()I", false));
        execute(code -> code.visitTypeInsn(NEW, "java/lang/Number"));
        execute(code -> code.visitTypeInsn(NEW, "java/lang/Shutdown"));
        execute(code -> code.visitTypeInsn(NEW, "jdk/internal/misc/VM"));
        show(loader -> loader.define("Asked", child("p/Found", "java/lang/Object", null)));
        show(loader -> loader.define(null, child("p/Child", "java/lang/String", null)));
        show(loader -> loader.define(null, child("p/Child", "java/lang/Runnable", null)));
        show(loader -> loader.define(null, child("p/Child", "java/lang/Object", "java/lang/Number")));
        show(loader -> loader.define(null, child("p/Child", "java/lang/Object", "java/lang/constant/ConstantDesc")));
        show(loader -> {
            for (int i = 0; i < 2; i++) loader.define(null, child("p/Twice", "java/lang/Object", null));
        });
        for (int access : new int[] {0, ACC_INTERFACE | ACC_ABSTRACT}) {
            extendSealed(access, "p/Other", "p/Child");
            extendSealed(access, "q/Child", "q/Child");
        }
    }
}

//17> java.lang.NoSuchFieldError: gone
//21 25> java.lang.NoSuchFieldError: Class java.lang.Integer does not have member field 'int gone'
//17> java.lang.NoSuchFieldError: gone
//21 25> java.lang.NoSuchFieldError: Class java.lang.Integer does not have member field 'java.lang.String[][] gone'
//> java.lang.IncompatibleClassChangeError: Expected static field java.awt.Point.x
//> java.lang.NoSuchMethodError: 'long[] java.lang.Integer.gone()'
//> java.lang.IncompatibleClassChangeError: Expected static method 'int java.lang.String.length()'
//> java.lang.InstantiationError: java.lang.Number
//> java.lang.IllegalAccessError: failed to access class java.lang.Shutdown from class User (java.lang.Shutdown is in module java.base of loader 'bootstrap'; User is in unnamed module of loader LinkageMessages$Loader @)
//> java.lang.IllegalAccessError: class User (in unnamed module @) cannot access class jdk.internal.misc.VM (in module java.base) because module java.base does not export jdk.internal.misc to unnamed module @
//> java.lang.NoClassDefFoundError: Asked (wrong name: p/Found)
//> java.lang.IncompatibleClassChangeError: class p.Child cannot inherit from final class java.lang.String
//> java.lang.IncompatibleClassChangeError: class p.Child has interface java.lang.Runnable as super class
//> java.lang.IncompatibleClassChangeError: class p.Child can not implement java.lang.Number, because it is not an interface (java.lang.Number is in module java.base of loader 'bootstrap')
//17 21> java.lang.IncompatibleClassChangeError: class p.Child cannot implement sealed interface java.lang.constant.ConstantDesc
//25> java.lang.IncompatibleClassChangeError: Failed same module check: subclass p.Child is in module 'unnamed module' with loader LinkageMessages$Loader @, and sealed class java.lang.constant.ConstantDesc is in module 'java.base' with loader 'bootstrap'
//> java.lang.LinkageError: loader LinkageMessages$Loader @ attempted duplicate class definition for p.Twice. (p.Twice is in unnamed module of loader LinkageMessages$Loader @, parent loader 'app')
//17 21> java.lang.IncompatibleClassChangeError: class p.Child cannot inherit from sealed class p.Sealed
//25> java.lang.IncompatibleClassChangeError: Failed listed permitted subclass check: class p.Child is not a permitted subclass of p.Sealed
//17 21> java.lang.IncompatibleClassChangeError: class q.Child cannot inherit from sealed class p.Sealed
//25> java.lang.IncompatibleClassChangeError: Failed same package check: non-public subclass q.Child is in package 'q' with classloader LinkageMessages$Loader @, and sealed class p.Sealed is in package 'p' with classloader LinkageMessages$Loader @
//17 21> java.lang.IncompatibleClassChangeError: class p.Child cannot implement sealed interface p.Sealed
//25> java.lang.IncompatibleClassChangeError: Failed listed permitted subclass check: class p.Child is not a permitted subclass of p.Sealed
//17 21> java.lang.IncompatibleClassChangeError: class q.Child cannot implement sealed interface p.Sealed
//25> java.lang.IncompatibleClassChangeError: Failed same package check: non-public subclass q.Child is in package 'q' with classloader LinkageMessages$Loader @, and sealed class p.Sealed is in package 'p' with classloader LinkageMessages$Loader @
