/** For each argument, allocates an array of that many bytes, header included, and prints where it was born. */
public class Birthplace {
    public static void main(String[] args) {
        for (String size : args) {
            long collections = Probe.Beans.YOUNG.getCollectionCount();
            System.gc();
            long oldBefore = Probe.Beans.OLD.getUsage().getUsed();
            Probe.garbage = new byte[Integer.parseInt(size) - 16];
            boolean old = Probe.Beans.OLD.getUsage().getUsed() > oldBefore;
            System.out.println(size + (old ? " old " : " eden ") + (Probe.Beans.YOUNG.getCollectionCount() - collections));
            Probe.garbage = null;
        }
    }
}
