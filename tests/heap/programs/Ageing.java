/** Keeps blocks of 768 KiB, so many more before each young collection as the arguments say, and prints where they are. */
public class Ageing {
    static final int BLOCK = 768 * 1024;

    public static void main(String[] args) {
        Probe.collectYoung();
        System.gc();
        Probe.collectYoung();
        long oldBefore = Probe.Beans.OLD.getUsage().getUsed();
        byte[][] blocks = new byte[32][];
        int count = 0;
        for (String arrivals : args) {
            for (int i = Integer.parseInt(arrivals); i > 0; i--) blocks[count++] = new byte[BLOCK];
            Probe.collectYoung();
            int ages = 0;
            for (int i = 0; i < count; i++) ages += Probe.age(blocks[i]);
            System.out.printf("survivor %d, old %d, sum of ages %d%n", Probe.Beans.SURVIVOR.getUsage().getUsed() / BLOCK,
                    (Probe.Beans.OLD.getUsage().getUsed() - oldBefore) / BLOCK, ages);
        }
    }
}
