import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;

/** Uses up the kind of memory that its argument names. */
public class RunOut {
    static Thread parkedThread() {
        Thread thread = new Thread(LockSupport::park);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    public static void main(String[] args) throws Exception {
        Callable<Object> take = switch (args[0]) {
            case "heap" -> () -> new byte[100_000];
            case "array" -> () -> new byte[Integer.MAX_VALUE];
            case "metaspace" -> () -> new Plugins.Loader().definePlugin();
            case "direct" -> () -> ByteBuffer.allocateDirect(1 << 20);
            case "threads" -> RunOut::parkedThread;
            default -> throw new IllegalArgumentException("expected heap, array, metaspace, direct or threads");
        };
        List<Object> kept = new ArrayList<>();
        try {
            while (true) kept.add(take.call());
        } catch (OutOfMemoryError e) {
            kept = null;
            System.out.println(e);
        }
    }
}
