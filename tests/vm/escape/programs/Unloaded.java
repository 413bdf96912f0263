import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;

public class Unloaded {
    public static class Plugin {
        public static int run() { return new Plugin[3].length; }
    }

    static WeakReference<ClassLoader> runPlugin() throws Exception {
        URL[] path = {Unloaded.class.getProtectionDomain().getCodeSource().getLocation()};
        ClassLoader loader = new URLClassLoader(path, null);
        loader.loadClass("Unloaded$Plugin").getMethod("run").invoke(null);
        return new WeakReference<>(loader);
    }

    public static void main(String[] args) throws Exception {
        WeakReference<ClassLoader> loader = runPlugin();
        System.gc();
        System.out.println(loader.get());
    }
}
