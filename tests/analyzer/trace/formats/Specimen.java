/** Gives every table of a trace some rows. */
public class Specimen {
    static final Specimen[] kept = new Specimen[1000];

    final byte[] payload = new byte[24];

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 100_000; i++) {
            Specimen specimen = new Specimen();
            if (i % 100 == 0) kept[i / 100] = specimen;
        }
        Thread rival = new Thread(() -> { synchronized (kept) { kept.notify(); } }, "rival");
        synchronized (kept) {
            rival.start();
            kept.wait();
        }
        System.gc();
    }
}
