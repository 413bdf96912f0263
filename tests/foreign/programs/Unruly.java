// Runs the steps that its arguments name.
public class Unruly {
    static String name;
    static double tiny = Double.MIN_NORMAL;

    static native void crash();
    static native void crashApart();
    static native void abort();
    static native void fatal();
    static native void exit();
    static native void exitApart();
    static native void remember();
    static native void stale();
    static native void wrongType();
    static native void wrongField();
    static native void wrongValue();
    static native String wrongResult();
    static native void wrongId();
    static native void wrongPointer();
    static native void wrongRelease();
    static native void wrongThread();
    static native void print();
    static native void flood();
    static native void hoard(Object object);
    static native void flushTinyNumbers();
    static native String answer();

    static double divide() { return tiny / 4; }

    static void leak() {
        for (int i = 0; i < 20_000; i++) {
            hoard(new byte[200]);
            name = "garbage".repeat(500);
        }
    }

    static void deadlock() throws InterruptedException { Thread.currentThread().join(); }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("unruly");
        for (String step : args) {
            System.out.println(step);
            Object result = Unruly.class.getDeclaredMethod(step).invoke(null);
            if (result != null) System.out.println(result);
        }
    }
}
