import java.util.*;

// Archive N: leaks N pages of each day, churns through drafts, and has a clerk wait for a lock.
public class Archive {
    static final Archive ONE = new Archive();
    final List<long[]> pages = new ArrayList<>();
    static Object latest;

    static void draft(int day) {
        for (int i = 0; i < 100; i++) latest = new int[500];
        latest = String.join(",", Collections.nCopies(500, "day"));
    }

    void file(int count) { for (int i = 0; i < count; i++) pages.add(new long[1000]); }

    public static void main(String[] args) throws Exception {
        Thread clerk = new Thread(() -> { synchronized (ONE) { draft(0); } }, "<img src=x onerror=alert(1)></script>");
        synchronized (ONE) {
            clerk.start();
            for (int day = 0; day < 600; day++) {
                draft(day);
                ONE.file(Integer.parseInt(args[0]));
                if (day == 500) latest = new byte[300_000];
            }
        }
        clerk.join();
    }
}
