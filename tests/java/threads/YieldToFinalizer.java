// A program with one thread that spins on the JDK's own threads gets on under every schedule.
// flags: --schedule pct --seed 1 --max-ticks 5000000
// flags: --schedule pct --seed 2 --max-ticks 5000000
// flags: --schedule random --focus 1 --max-ticks 5000000
public class YieldToFinalizer {
    static volatile boolean finalized;

    @Override
    @SuppressWarnings("deprecation")
    protected void finalize() {
        finalized = true;
    }

    public static void main(String[] args) {
        new YieldToFinalizer();
        System.gc();
        while (!finalized) Thread.yield();
        System.out.println("finalized");
    }
}

//> finalized
