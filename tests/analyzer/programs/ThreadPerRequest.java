import java.util.ArrayList;
import java.util.List;

// Each of many threads leaves a little behind. Repaired, only the latest requests are kept.
public class ThreadPerRequest {
    static final List<long[]> log = new ArrayList<>();

    static void serve() {
        log.add(new long[1000]); // the fault
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 300; i++) {
            Thread thread = new Thread(ThreadPerRequest::serve, "request-" + i);
            thread.start();
            thread.join();
            if (args.length > 0 && log.size() > 30) log.remove(0);
        }
    }
}
