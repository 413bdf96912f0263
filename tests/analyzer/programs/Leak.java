import java.util.ArrayDeque;
import java.util.Deque;

// Keeps every session. Repaired, it keeps the latest thousand.
public class Leak {
    static final class Session {
        final byte[] buffer = new byte[1000]; // the fault
    }

    static final Deque<Session> sessions = new ArrayDeque<>();

    public static void main(String[] args) {
        boolean repaired = args.length > 0;
        for (int i = 0; i < 10_000; i++) {
            sessions.add(new Session());
            if (repaired && sessions.size() > 1000) sessions.remove();
        }
    }
}
