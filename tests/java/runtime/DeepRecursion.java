// flags: -Xss256k
// flags: -Xss4m
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.security.AccessController;
import java.security.PrivilegedAction;

/** Recursion that passes through the VM's own code ends in StackOverflowError, and leaves the VM usable. */
public class DeepRecursion {
    interface Action { void run() throws Throwable; }

    static void reflectively() throws Exception { DeepRecursion.class.getDeclaredMethod("reflectively").invoke(null); }

    static void byHandle() throws Throwable {
        MethodHandles.lookup().findStatic(DeepRecursion.class, "byHandle", MethodType.methodType(void.class)).invokeExact();
    }

    static Object walking() { return StackWalker.getInstance().walk(frames -> walking()); }

    @SuppressWarnings("removal")
    static Object privileged() { return AccessController.doPrivileged((PrivilegedAction<Object>) DeepRecursion::privileged); }

    static class Circular extends ClassLoader {
        static { registerAsParallelCapable(); }

        @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            return Class.forName(name, false, this);
        }
    }

    static class SerialCircular extends Circular {}

    static synchronized void locked() { locked(); }

    static void overflows(String label, Action action) {
        try {
            action.run();
        } catch (Throwable e) {
            while (e.getCause() != null) e = e.getCause();
            System.out.println(label + ": " + e.getClass().getName());
        }
    }

    public static void main(String[] args) throws Exception {
        // Whatever the ends of the recursions need is initialized beforehand.
        new java.lang.reflect.InvocationTargetException(null).getCause();
        overflows("reflection", DeepRecursion::reflectively);
        overflows("method handle", DeepRecursion::byHandle);
        overflows("stack walker", DeepRecursion::walking);
        overflows("privileged action", DeepRecursion::privileged);
        overflows("class loader", () -> Class.forName("Nowhere", false, new Circular()));
        overflows("serial class loader", () -> Class.forName("Nowhere", false, new SerialCircular()));
        overflows("synchronized", DeepRecursion::locked);
        System.out.println("held " + Thread.holdsLock(DeepRecursion.class));
    }
}

//> reflection: java.lang.StackOverflowError
//> method handle: java.lang.StackOverflowError
//> stack walker: java.lang.StackOverflowError
//> privileged action: java.lang.StackOverflowError
//> class loader: java.lang.StackOverflowError
//> serial class loader: java.lang.ClassCircularityError
//> synchronized: java.lang.StackOverflowError
//> held false
