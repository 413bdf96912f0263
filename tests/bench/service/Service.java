import java.util.HashMap;
import java.util.Map;

// A steady workload for the analyzer's benchmark: requests with short-lived garbage, a cache that turns over, and a
// lock. Its argument is about the number of objects to allocate.
public class Service {
    record Request(int customer, String text) {}

    static final int OBJECTS_PER_REQUEST = 5;
    static final Map<Integer, Request> latest = new HashMap<>();
    static long checksum;

    static synchronized void account(byte[] reply) {
        checksum += reply.length;
    }

    public static void main(String[] args) {
        long requests = Long.parseLong(args[0]) / OBJECTS_PER_REQUEST;
        for (int i = 0; i < requests; i++) {
            Request request = new Request(1000 + i % 20_000, Integer.toString(i));
            latest.put(request.customer(), request);
            byte[] reply = new byte[16 + i % 64];
            if (i % 16 == 0) account(reply);
        }
        System.out.println(checksum);
    }
}
