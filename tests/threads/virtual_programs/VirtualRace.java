/** Two virtual threads can both see that nobody has claimed it. */
public class VirtualRace {
    static String owner;
    static volatile int claims;

    static void claim() {
        if (owner != null) return;
        owner = "taken";
        synchronized (VirtualRace.class) {
            if (++claims > 1) throw new IllegalStateException("claimed twice");
        }
    }

    public static void main(String[] args) throws InterruptedException {
        Thread first = Thread.ofVirtual().name("claimant").start(VirtualRace::claim);
        Thread second = Thread.ofVirtual().name("claimant").start(VirtualRace::claim);
        first.join();
        second.join();
    }
}
