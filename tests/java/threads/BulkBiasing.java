// The 20th revocation in a class starts a new epoch, and the 40th makes the class unbiasable.
// java: 17
// flags: -XX:+UseBiasedLocking -Xmn64m
// query: SELECT count(*) FROM lock_events e JOIN objects o ON o.id = e.object_id JOIN threads t ON t.id = e.thread_id WHERE o.class = 'BulkBiasing$Lock' AND event = 'revoke' AND t.name = 'second' => 20
public class BulkBiasing {
    static final class Lock {}

    static final Lock[] LOCKS = new Lock[60];

    /** Locks each in turn, and prints where the state that it sees changes. */
    static void lockAll(int from) {
        String previous = null;
        for (int i = from; i < LOCKS.length; i++) {
            String state;
            synchronized (LOCKS[i]) { state = Threads.Marks.state(LOCKS[i]); }
            if (!state.equals(previous)) System.out.println("  from lock " + (i + 1) + ": " + state);
            previous = state;
        }
        System.out.println("  a new one: " + Threads.Marks.state(new Lock()));
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < LOCKS.length; i++) LOCKS[i] = new Lock();
        System.out.println("first thread");
        lockAll(0);
        Lock held = new Lock();
        synchronized (held) {
            System.out.println("second thread");
            Threads.start("second", () -> lockAll(0)).join();
            System.out.println("held meanwhile: " + Threads.Marks.state(held));
            System.out.println("first thread again");
            lockAll(20);
            System.out.println("held meanwhile: " + Threads.Marks.state(held));
        }
        System.out.println("released: " + Threads.Marks.state(held));
    }
}

//> first thread
//>   from lock 1: biased in epoch 0
//>   a new one: biasable in epoch 0
//> second thread
//>   from lock 1: thin
//>   from lock 21: biased in epoch 1
//>   a new one: biasable in epoch 1
//> held meanwhile: biased in epoch 1
//> first thread again
//>   from lock 21: thin
//>   a new one: unlocked
//> held meanwhile: thin
//> released: unlocked
