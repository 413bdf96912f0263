// flags: -Xmx4m -XX:-UseTLAB
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.security.AccessController;
import java.util.*;

// Natives that make many objects run out of heap at one after another of them, and succeed once there is room.
@SuppressWarnings("removal")
public class FullHeap {
    record Pair(@Deprecated List<String> names, int[] counts) { long half(int n) throws java.io.IOException { return n / 2; } }

    static Object[] ballast;
    static int failures;

    // The ballast ends in small links, so that each failure frees room for about one more object.
    static void squeeze(String label, Outcome.Action action) throws Throwable {
        Object expected = action.run(), actual = null;
        try {
            for (;;) ballast = new Object[] {ballast, new byte[1 << 15]};
        } catch (OutOfMemoryError full) {
            ballast = (Object[]) ballast[0];
        }
        try {
            for (;;) ballast = new Object[] {ballast, null, null, null, null, null, null, null, null, null, null, null};
        } catch (OutOfMemoryError full) {
            for (; actual == null; ballast = (Object[]) ballast[0]) {
                try {
                    actual = action.run();
                } catch (OutOfMemoryError e) {
                    failures++;
                }
            }
            ballast = null;
            System.out.println(label + " " + actual.equals(expected));
        }
    }

    public static void main(String[] args) throws Throwable {
        squeeze("methods", () -> Pair.class.getDeclaredMethods().length + Pair.class.getDeclaredFields().length);
        squeeze("components", () -> Pair.class.getRecordComponents().length + Pair.class.getDeclaredConstructors()[0].getParameters().length);
        squeeze("arrays", () -> ((Object[]) Array.newInstance(int.class, 4, 3, 2)).length);
        squeeze("trace", () -> new Throwable().getStackTrace().length >= 0);
        squeeze("walk", () -> StackWalker.getInstance().walk(frames -> frames.findFirst().get().toStackTraceElement().getFileName()));
        squeeze("context", () -> AccessController.getContext() != null);
        squeeze("pools", () -> ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getMax() > 0);
        System.out.println("ran out often: " + (failures > 30));
    }
}

//> methods true
//> components true
//> arrays true
//> trace true
//> walk true
//> context true
//> pools true
//> ran out often: true
