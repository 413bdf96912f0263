// Three threads do all their work under one monitor. Repaired, they lock only to add up their results.
public class Contention {
    static final class Ledger {
        long total;
    }

    static final Ledger ledger = new Ledger();

    static long work() {
        long sum = 0;
        for (int i = 0; i < 20_000; i++) sum += i;
        return sum;
    }

    static void workUnderLock() {
        for (int i = 0; i < 50; i++) {
            synchronized (ledger) { // the fault
                ledger.total += work();
            }
            Thread.yield();
        }
    }

    static void workAlone() {
        long sum = 0;
        for (int i = 0; i < 50; i++) sum += work();
        synchronized (ledger) {
            ledger.total += sum;
        }
    }

    public static void main(String[] args) {
        for (int i = 0; i < 3; i++) {
            new Thread(args.length > 0 ? Contention::workAlone : Contention::workUnderLock).start();
        }
    }
}
