// A class stays while anything needs it, and goes with its loader. Metaspace that is given back can be used again.
// flags: -Xmx32m -XX:MaxMetaspaceSize=12m -XX:+VerifyHeap
// query: SELECT count(*) > 1000 FROM classes WHERE name = 'Unloading$Plugin' AND unload_gc IS NOT NULL => 1
// query: SELECT count(*) > 0 FROM gcs WHERE cause = 'Metadata GC Threshold' => 1
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

public class Unloading {
    public static class Plugin implements Runnable {
        static final Object STATE = new Object();

        @Override
        public void run() {}
    }

    static final class PluginLoader extends ClassLoader {
        Class<?> define() {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    interface Holder {
        Object hold(Class<?> plugin) throws Exception;
    }

    static byte[] bytes;
    static Object held;

    static WeakReference<Class<?>> load(Holder holder) throws Exception {
        Class<?> plugin = new PluginLoader().define();
        held = holder.hold(plugin);
        return new WeakReference<>(plugin);
    }

    static void keptBy(String what, Holder holder) throws Exception {
        WeakReference<Class<?>> plugin = load(holder);
        System.gc();
        boolean kept = !plugin.refersTo(null);
        held = null;
        System.gc();
        System.out.println(what + ": kept " + kept + ", then unloaded " + plugin.refersTo(null));
    }

    static void hidden() throws IllegalAccessException {
        WeakReference<Class<?>> weak = new WeakReference<>(MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass());
        WeakReference<Class<?>> strong = new WeakReference<>(
                MethodHandles.lookup().defineHiddenClass(bytes, true, MethodHandles.Lookup.ClassOption.STRONG).lookupClass());
        System.gc();
        System.out.println("hidden unloaded " + weak.refersTo(null) + ", strong hidden unloaded " + strong.refersTo(null));
    }

    static void exhaust() {
        List<Class<?>> kept = new ArrayList<>();
        try {
            while (true) kept.add(new PluginLoader().define());
        } catch (OutOfMemoryError e) {
            int count = kept.size();
            kept = null;
            for (int i = 0; i < count + 100; i++) new PluginLoader().define();
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        bytes = Unloading.class.getResourceAsStream("Unloading$Plugin.class").readAllBytes();
        keptBy("its loader", Class::getClassLoader);
        keptBy("an instance", plugin -> plugin.getConstructor().newInstance());
        keptBy("an empty array", plugin -> Array.newInstance(plugin, 0, 0));
        keptBy("a method", plugin -> plugin.getMethod("run"));
        hidden();
        exhaust();
    }
}

//> its loader: kept true, then unloaded true
//> an instance: kept true, then unloaded true
//> an empty array: kept true, then unloaded true
//> a method: kept true, then unloaded true
//> hidden unloaded true, strong hidden unloaded false
//> java.lang.OutOfMemoryError: Metaspace
