/** Fills the heap with large arrays, and prints how many fitted and how many collections ran. */
public class Fill {
    public static void main(String[] args) {
        Probe.collectYoung();
        byte[][] kept = new byte[1000][];
        int count = 0;
        try {
            while (true) {
                kept[count] = new byte[1 << 20];
                count++;
            }
        } catch (OutOfMemoryError e) {
            kept = null;
        }
        System.out.println(count + " arrays, " + Probe.Beans.YOUNG.getCollectionCount() + " young, " + Probe.Beans.FULL.getCollectionCount() + " full");
    }
}
