/** Prints a fresh object's mark word, before and after System.gc(). */
public class MarkAfterGc {
    public static void main(String[] args) {
        Probe.markWord(args);
        System.gc();
        Object fresh = new Object();
        long before = Probe.markWord(fresh);
        System.gc();
        System.out.printf("0x%02x 0x%02x%n", before, Probe.markWord(fresh));
    }
}
