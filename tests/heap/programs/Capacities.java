import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryUsage;

/** Prints the sizes of the spaces, and with an argument how they grow and shrink, in whole units of that many KiB. */
public class Capacities {
    static final MemoryPoolMXBean[] POOLS = {Probe.Beans.EDEN, Probe.Beans.SURVIVOR, Probe.Beans.OLD};

    static void printCommitted(long unit) {
        for (MemoryPoolMXBean pool : POOLS) System.out.print(Math.round((double) pool.getUsage().getCommitted() / unit) + " ");
        System.out.println();
    }

    public static void main(String[] args) {
        for (MemoryPoolMXBean pool : POOLS) {
            MemoryUsage usage = pool.getUsage();
            System.out.println(pool.getName() + " " + usage.getInit() + " " + usage.getMax());
        }
        System.out.println(Runtime.getRuntime().maxMemory());
        if (args.length == 0) return;
        long unit = Long.parseLong(args[0]) * 1024;
        Probe.garbage = new byte[60 << 20];
        for (int round = 0; round < 7; round++) {
            System.gc();
            printCommitted(unit);
            Probe.garbage = null;
        }
    }
}
