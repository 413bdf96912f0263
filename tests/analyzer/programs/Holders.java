import java.io.ByteArrayOutputStream;
import java.lang.ref.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.IntConsumer;

/** Keeps objects in the way that its first argument names. */
public class Holders {
    static final int ROUNDS = 20_000;
    static Object sink;

    static final class Session {
        final Map<String, byte[]> attributes = new HashMap<>(Map.of("state", new byte[600]));
    }

    static final class Server {
        final List<byte[]> table = new ArrayList<>();
        final Map<Integer, Session> sessions = new ConcurrentHashMap<>();
        final Link chain = new Link(null);
    }

    static final class Link {
        final byte[] payload = new byte[100];
        Link next;

        Link(Link next) { this.next = next; }
    }

    static final class Finalized {
        final byte[] payload = new byte[2000];

        @Override
        protected void finalize() throws InterruptedException { Thread.sleep(1); }
    }

    static final Server SERVER = new Server();
    static final Map<Integer, Object> BY_ID = new HashMap<>();
    static final Set<Object> ALL = new HashSet<>();
    static final Map<Object, Object> WEAK = new WeakHashMap<>();
    static final List<Reference<?>> REFERENCES = new LinkedList<>();
    static final ThreadLocal<List<Object>> LOCAL = ThreadLocal.withInitial(ArrayList::new);
    static final ByteArrayOutputStream LOG = new ByteArrayOutputStream();

    static void repeat(IntConsumer request) {
        for (int i = 0; i < ROUNDS; i++) {
            for (int k = 0; k < 20; k++) sink = new int[8];
            request.accept(i);
        }
    }

    public static void field() {
        for (int i = 0; i < 300; i++) SERVER.table.add(new byte[100_000]);
        repeat(i -> SERVER.sessions.put(i, new Session()));
    }

    public static void ownList() { repeat(i -> SERVER.chain.next = new Link(SERVER.chain.next)); }

    public static void local() {
        List<Object> seen = new ArrayList<>();
        repeat(i -> seen.add(new byte[100]));
    }

    public static void late() {
        for (int i = 0; i < 3_000_000; i++) sink = new byte[100];
        repeat(i -> BY_ID.put(i, new byte[100]));
    }

    public static void tidied() {
        repeat(i -> BY_ID.put(i, new byte[100]));
        BY_ID.clear();
    }

    public static void twice() {
        repeat(i -> {
            BY_ID.put(i, sink = new byte[100]);
            ALL.add(sink);
        });
    }

    public static void threadLocal() throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        repeat(i -> CompletableFuture.runAsync(() -> LOCAL.get().add(new byte[100]), pool).join());
        pool.shutdown();
    }

    public static void oneArray() { repeat(i -> LOG.write(new byte[200], 0, 200)); }

    public static void valueHoldsKey() { repeat(i -> WEAK.put(sink = new byte[100], List.of(sink))); }

    public static void neverPurged() { repeat(i -> REFERENCES.add(new WeakReference<>(new Object()))); }

    static final Cleaner CLEANER = Cleaner.create();

    static final class Resource {
        final byte[] buffer = new byte[100];
        Cleaner.Cleanable cleanable;
    }

    public static void actionHoldsItsObject() {
        sink = cleaned();
        repeat(i -> {
            Resource resource = new Resource();
            resource.cleanable = CLEANER.register(resource, () -> resource.buffer[0] = 0);
        });
    }

    static Resource cleaned() {
        Resource resource = new Resource();
        resource.cleanable = CLEANER.register(resource, () -> {});
        return resource;
    }

    public static void keptWithCleaners() {
        sink = cleaned();
        repeat(i -> BY_ID.put(i, cleaned()));
    }

    public static void weakKeys() { repeat(i -> WEAK.put(new Object(), new byte[500])); }

    public static void softValue() {
        SoftReference<List<Object>> cache = new SoftReference<>(new ArrayList<>());
        repeat(i -> cache.get().add(new byte[100]));
    }

    public static void bounded() {
        repeat(i -> {
            BY_ID.put(i, new byte[100]);
            BY_ID.remove(i - ROUNDS / 2);
        });
    }

    public static void batches() {
        repeat(i -> {
            if (i % 4000 == 0) BY_ID.clear();
            BY_ID.put(i, new byte[200]);
        });
    }

    public static void firstPhase() {
        repeat(i -> BY_ID.put(i, new byte[100]));
        BY_ID.clear();
        repeat(i -> sink = new long[100]);
    }

    public static void keptFromFirstPhase() {
        repeat(i -> BY_ID.put(i, new byte[100]));
        repeat(i -> sink = new long[1000]);
    }

    static Object closed;

    public static void closedChannel() throws Exception {
        java.nio.channels.FileChannel channel = java.nio.channels.FileChannel.open(java.nio.file.Files.createFile(java.nio.file.Path.of("file")));
        channel.close();
        closed = channel;
        java.lang.ref.Cleaner common = (java.lang.ref.Cleaner) Class.forName("jdk.internal.ref.CleanerFactory")
            .getMethod("cleaner").invoke(null);
        byte[] state = new byte[1 << 20];
        common.register(Holders.class, () -> sink = state);
    }

    /** A short last phase that makes class loaders, which only a local of main keeps. */
    public static class Plugins {
        public static void main(String[] args) throws Exception {
            byte[] code = Holders.class.getResourceAsStream("Holders$Link.class").readAllBytes();
            for (int i = 0; i < 10; i++) repeat(k -> sink = new byte[100]);
            { // its scope ends before main does
                List<Class<?>> plugins = new ArrayList<>();
                for (int i = 0; i < 50; i++) {
                    plugins.add(new ClassLoader() {
                        Class<?> define() { return defineClass(null, code, 0, code.length); }
                    }.define());
                    for (int k = 0; k < 5000; k++) sink = null;
                }
            }
        }
    }

    public static void finalized() { repeat(i -> new Finalized()); }

    public static void main(String[] args) throws Exception {
        Holders.class.getMethod(args[0]).invoke(null);
    }
}
