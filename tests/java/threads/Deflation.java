// An idle monitor deflates after a minute and gives back its hash; one that is held or waited on does not.
// flags: --clock virtual
// query: SELECT group_concat(event || ' ' || from_state || '>' || to_state, '; ') FROM (SELECT * FROM lock_events WHERE event IN ('inflate', 'deflate') AND object_id = (SELECT id FROM objects WHERE class = 'Deflation$Idle') ORDER BY seq) => inflate thin>inflated; deflate inflated>unlocked
public class Deflation {
    static final class Idle {}

    public static void main(String[] args) throws Exception {
        Object idle = new Idle(), held = new Object(), awaited = new Object();
        int hash;
        synchronized (idle) {
            hash = idle.hashCode();
            if (Runtime.version().feature() >= 25) idle.wait(1); // there a hash leaves the lock thin
        }
        Thread waiter = Threads.start("waiter", () -> { synchronized (awaited) { awaited.wait(); } });
        Threads.await(waiter, Thread.State.WAITING);
        synchronized (held) {
            held.wait(1);
            System.gc();
            System.out.println("after a collection: " + Threads.Marks.state(idle));
            Thread.sleep(61_000);
            System.out.println("after a minute: " + Threads.Marks.state(idle) + ", same hash " + (idle.hashCode() == hash));
            System.out.println("held: " + Threads.Marks.state(held) + ", waited on: " + Threads.Marks.state(awaited));
        }
        synchronized (awaited) { awaited.notify(); }
    }
}

//> after a collection: inflated
//> after a minute: unlocked, same hash true
//> held: inflated, waited on: inflated
