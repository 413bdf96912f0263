import java.lang.management.ManagementFactory;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;

/** Prints the thing that its argument names, which some flag decides. */
public class FlagEffects {
    public static class Guest {}

    static Object nothing, kept;

    static int depth() {
        try {
            return depth() + 1;
        } catch (StackOverflowError e) {
            return 0;
        }
    }

    static WeakReference<?> loadGuest() throws Exception {
        URL here = FlagEffects.class.getProtectionDomain().getCodeSource().getLocation();
        return new WeakReference<>(new URLClassLoader(new URL[] {here}, null).loadClass("FlagEffects$Guest"));
    }

    static boolean survives(java.lang.ref.Reference<?> reference) throws Exception {
        for (int i = 0; i < 3; i++) {
            Thread.sleep(5);
            System.gc();
        }
        return !reference.refersTo(null);
    }

    static long pool(String name) {
        return ManagementFactory.getMemoryPoolMXBeans().stream().filter(pool -> pool.getName().equals(name))
            .findAny().get().getUsage().getMax();
    }

    static long heapAfterCollecting(int keptMegabytes) {
        kept = new byte[40 << 20];
        kept = new byte[keptMegabytes << 20];
        for (int i = 0; i < 6; i++) System.gc();
        return Runtime.getRuntime().totalMemory() >> 20;
    }

    static Object observe(String what) throws Exception {
        return switch (what) {
            case "processors" -> Runtime.getRuntime().availableProcessors();
            case "heap" -> Runtime.getRuntime().totalMemory() + " of " + Runtime.getRuntime().maxMemory();
            case "roomy" -> heapAfterCollecting(20) > 150;
            case "shrunk" -> heapAfterCollecting(1) < 30;
            case "frames" -> new Throwable().getStackTrace().length;
            case "null" -> nothing.hashCode();
            case "deep" -> CompletableFuture.supplyAsync(FlagEffects::depth, task -> new Thread(task).start()).get() > 20000;
            case "class" -> survives(loadGuest());
            case "soft" -> survives(new SoftReference<>(new Object()));
            case "classSpace" -> pool("Compressed Class Space");
            case "direct" -> ByteBuffer.allocateDirect(2 << 20).capacity();
            default -> throw new AssertionError(what);
        };
    }

    public static void main(String[] args) {
        try {
            System.out.println(observe(args[0]));
        } catch (Exception | OutOfMemoryError e) {
            System.out.println(e.getClass() + (e.getMessage() == null ? "" : " with a message"));
        }
    }
}
