// flags: -XX:+DoEscapeAnalysis
// flags: -XX:+DoEscapeAnalysis -XX:-EliminateAllocations
// query: SELECT group_concat(method, ' ') FROM (SELECT DISTINCT method FROM sites WHERE class IS NULL AND eliminated > 1000 ORDER BY 1) => PrivateLocks.block java.lang.StringBuffer.append java.lang.StringBuffer.length
public class PrivateLocks {
    static Object shared;

    static int buffer(int i) { return new StringBuffer().append("n").append(i).length(); }

    static int block(int i) {
        Object lock = new Object();
        synchronized (lock) {
            return i;
        }
    }

    static int asked() {
        Object lock = new Object();
        synchronized (lock) {
            lock.notify();
            return Thread.holdsLock(lock) ? 1 : 0;
        }
    }

    static int published() {
        Object lock = new Object();
        synchronized (lock) {
            shared = lock;
            return Thread.holdsLock(shared) ? 1 : 0;
        }
    }

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 3000; i++) sum += buffer(i) + block(i) + asked() + published();
        System.out.println(sum);
    }
}

//> 4518390
