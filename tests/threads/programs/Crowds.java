import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/**
 * NAME [WRITERS]: many writers each set a pair of values, and one reader looks at it. It sees half a pair only while
 * some writer is between its two writes and none has finished.
 */
public class Crowds {
    interface Pair {
        void write();

        boolean isHalfWritten();
    }

    static class Volatiles implements Pair {
        volatile int first, second;

        public void write() {
            first = 1;
            second = 1;
        }

        public boolean isHalfWritten() {
            return first == 1 && second == 0;
        }
    }

    static class Monitors implements Pair {
        final Object firstLock = new Object(), secondLock = new Object();
        int first, second;

        public void write() {
            synchronized (firstLock) {
                first = 1;
            }
            synchronized (secondLock) {
                second = 1;
            }
        }

        public boolean isHalfWritten() {
            synchronized (firstLock) {
                if (first == 0) return false;
            }
            synchronized (secondLock) {
                return second == 0;
            }
        }
    }

    /** Both values, and the reader, take their locks in one helper. */
    static class Locks implements Pair {
        static class Cell {
            final Lock lock = new ReentrantLock();
            int value;

            int add(int more) {
                lock.lock();
                try {
                    return value += more;
                } finally {
                    lock.unlock();
                }
            }
        }

        final Cell first = new Cell(), second = new Cell();

        public void write() {
            first.add(1);
            second.add(1);
        }

        public boolean isHalfWritten() {
            return first.add(0) > 0 && second.add(0) == 0;
        }
    }

    static class Loop implements Pair {
        final int[] cells = new int[2];

        public void write() {
            for (int i = 0; i < cells.length; i++) cells[i] = 1;
        }

        public boolean isHalfWritten() {
            return cells[0] == 1 && cells[1] == 0;
        }
    }

    static class Library implements Pair {
        final Map<String, String> map = new ConcurrentHashMap<>();

        public void write() {
            map.put("user", "ann");
            map.put("password", "secret");
        }

        public boolean isHalfWritten() {
            return map.containsKey("user") && !map.containsKey("password");
        }
    }

    static volatile boolean sawHalf;

    public static void main(String[] args) throws Exception {
        Pair pair = switch (args[0]) {
            case "monitors" -> new Monitors();
            case "locks" -> new Locks();
            case "loop" -> new Loop();
            case "library" -> new Library();
            default -> new Volatiles();
        };
        Runnable reading = () -> sawHalf = pair.isHalfWritten();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < (args.length > 1 ? Integer.parseInt(args[1]) : 100); i++) threads.add(new Thread(pair::write));
        for (Thread writer : threads) writer.start();
        if (args[0].equals("lateReader")) Thread.sleep(20);
        threads.add(new Thread(reading, "reader"));
        threads.get(threads.size() - 1).start();
        for (Thread thread : threads) thread.join();
        if (!sawHalf) return;
        System.out.println("BUG");
        System.exit(1);
    }
}
