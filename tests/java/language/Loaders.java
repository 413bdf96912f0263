// Custom class loaders: separate namespaces and statics, lazy resolution through the defining loader, loader constraints.
import java.io.IOException;
import java.io.InputStream;
import java.util.*;
import java.util.function.Supplier;

public class Loaders {
    public static class Counter implements Supplier<Object> {
        static int count;
        public Object get() { return ++count == 3 ? new Lazy().getClass().getClassLoader().getName() : count; }
    }
    public static class Lazy {}
    public static class Token {}
    public static class Api { public static String take(Token t) { return "taken"; } }
    public static class Client implements Supplier<Object> { public Object get() { return Api.take(new Token()); } }
    public static class NeedsLazy implements Supplier<Object> { public Object get() { return new Lazy(); } }

    static byte[] bytes(String name) {
        try (InputStream in = Loaders.class.getResourceAsStream(name + ".class")) { return in.readAllBytes(); }
        catch (IOException e) { throw new AssertionError(e); }
    }
    static class Isolating extends ClassLoader {
        final List<String> own, asked = new ArrayList<>();
        String refuse = "";
        Isolating(String name, String... own) { super(name, Loaders.class.getClassLoader()); this.own = List.of(own); }
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (name.startsWith("Loaders$")) asked.add(name);
            if (name.equals(refuse)) throw new ClassNotFoundException("refused " + name);
            if (!own.contains(name)) return super.loadClass(name, resolve);
            return findLoadedClass(name) != null ? findLoadedClass(name) : define(name, bytes(name));
        }
        Class<?> define(String name, byte[] b) { return defineClass(name, b, 0, b.length); }
        boolean knows(String name) { return findLoadedClass(name) != null; }
        Supplier<?> make(String name) throws Exception {
            return (Supplier<?>) Class.forName(name, true, this).getConstructor().newInstance();
        }
    }
    interface Act { Object run() throws Throwable; }
    static void t(String label, Act a) {
        try { System.out.println(label + " = " + a.run()); }
        catch (Throwable e) { System.out.println(label + " ! " + e.getClass().getName()); }
    }

    public static void main(String[] args) throws Exception {
        String counter = "Loaders$Counter", lazy = "Loaders$Lazy";
        Isolating red = new Isolating("red", counter, lazy), blue = new Isolating("blue", counter);
        Supplier<?> r = red.make(counter), b = blue.make(counter);
        t("statics", () -> "" + r.get() + r.get() + b.get() + new Counter().get() + red.asked);
        t("resolved late", () -> r.get() + " " + red.asked);
        t("delegated", () -> b.get() + " " + b.get() + " " + blue.asked);
        t("initiating loader is recorded", () -> blue.knows(lazy) + " " + blue.knows("Loaders$Token"));
        t("same name", () -> r.getClass().getName().equals(b.getClass().getName()) + " " + (r.getClass() == b.getClass()));
        t("cast across loaders", () -> (Counter) (Object) r);
        t("array class", () -> Class.forName("[[L" + counter + ";", false, red).getClassLoader().getName());
        t("module", () -> (r.getClass().getModule() == red.getUnnamedModule()) + " " + r.getClass().getModule().isNamed());
        t("nest host in another loader", () -> r.getClass().getNestHost());
        t("built-in loaders", () -> String.class.getClassLoader() + " " + java.sql.Date.class.getClassLoader().getName() + " "
            + red.getParent().getName());
        t("boot cannot see us", () -> Class.forName("Loaders", false, null));
        t("duplicate definition", () -> red.define(counter, bytes(counter)));
        t("wrong name", () -> red.define("Other", bytes(lazy)));
        t("reserved package", () -> red.define("java.lang.Lazy", bytes(lazy)));
        t("name taken from bytes", () -> new Isolating("green").define(null, bytes(lazy)));
        t("shared Token", () -> new Isolating("fine", "Loaders$Client").make("Loaders$Client").get());
        t("two Tokens", () -> new Isolating("split", "Loaders$Client", "Loaders$Token").make("Loaders$Client").get());

        Isolating moody = new Isolating("moody", "Loaders$NeedsLazy");
        Supplier<?> needs = moody.make("Loaders$NeedsLazy");
        moody.refuse = lazy;
        try { needs.get(); } catch (NoClassDefFoundError e) { System.out.println(e + " / " + e.getCause()); }
        moody.refuse = "";
        t("a failed resolution stays failed", needs::get);
        t("though the class now loads", () -> moody.asked + " " + Class.forName(lazy, false, moody));
    }
}

//> statics = 1211[Loaders$Counter]
//> resolved late = red [Loaders$Counter, Loaders$Lazy]
//> delegated = 2 app [Loaders$Counter, Loaders$Lazy]
//> initiating loader is recorded = true false
//> same name = true false
//> cast across loaders ! java.lang.ClassCastException
//> array class = red
//> module = true false
//> nest host in another loader = class Loaders$Counter
//> built-in loaders = null platform app
//> boot cannot see us ! java.lang.ClassNotFoundException
//> duplicate definition ! java.lang.LinkageError
//> wrong name ! java.lang.NoClassDefFoundError
//> reserved package ! java.lang.SecurityException
//> name taken from bytes = class Loaders$Lazy
//> shared Token = taken
//> two Tokens ! java.lang.LinkageError
//> java.lang.NoClassDefFoundError: Loaders$Lazy / java.lang.ClassNotFoundException: refused Loaders$Lazy
//> a failed resolution stays failed ! java.lang.NoClassDefFoundError
//> though the class now loads = [Loaders$NeedsLazy, Loaders$Lazy] class Loaders$Lazy
