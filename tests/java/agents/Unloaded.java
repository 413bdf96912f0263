// A redefined class is unloaded with all its versions, and the lists of classes follow.
// jars: asm.jar asm-tree.jar
// flags: -Djdk.attach.allowAttachSelf=true -Xmx32m
// query: SELECT count(*) FROM objects o JOIN sites s ON s.id = site_id WHERE s.method = 'Unloaded$Guest.get' AND s.line = 15 AND o.class = 'long[][]' => 4
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.util.*;
import java.util.function.Supplier;

public class Unloaded {
    public static class Guest implements Supplier<Object> {
        static Object kept;

        public Object get() {
            kept = new long[0][];
            return "OLD";
        }
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    static List<String> guests(Class<?>[] classes) {
        return Arrays.stream(classes).map(Class::getTypeName).filter(name -> name.startsWith("Unloaded$Guest"))
            .map(name -> name.replaceAll("/.*", " hidden")).sorted().toList();
    }

    static void host(Instrumentation agent, byte[] bytes) throws Exception {
        Loader loader = new Loader();
        Class<?> guest = loader.define(bytes);
        Supplier<?> supplier = (Supplier<?>) guest.getConstructor().newInstance();
        Object before = supplier.get();
        Agents.redefine(guest, Agents.replace(bytes, "OLD", "new"));
        System.out.println(before + " " + supplier.get() + " " + agent.getObjectSize(java.lang.reflect.Array.newInstance(guest, 5)));
        List<Class<?>> initiated = List.of(agent.getInitiatedClasses(loader));
        System.out.println(guests(agent.getAllLoadedClasses()) + "" + guests(agent.getInitiatedClasses(loader))
            + List.of(initiated.contains(Supplier.class), initiated.contains(Map.class), initiated.contains(int[].class)));
    }

    public static void main(String[] args) throws Exception {
        Instrumentation agent = Agents.attach();
        byte[] bytes = Agents.bytesOf("Unloaded$Guest");
        for (int i = 0; i < 2; i++) {
            host(agent, bytes);
            System.gc();
        }
        Class<?> hidden = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
        System.out.println(guests(agent.getAllLoadedClasses()) + "" + guests(agent.getInitiatedClasses(hidden.getClassLoader())));
    }
}

//> OLD new 40
//> [Unloaded$Guest, Unloaded$Guest[]][Unloaded$Guest, Unloaded$Guest[]][true, false, true]
//> OLD new 40
//> [Unloaded$Guest, Unloaded$Guest[]][Unloaded$Guest, Unloaded$Guest[]][true, false, true]
//> [Unloaded$Guest hidden][]
