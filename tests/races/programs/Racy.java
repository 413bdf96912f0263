import java.io.FileInputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Array;
import java.text.SimpleDateFormat;
import java.util.*;
import java.util.concurrent.locks.*;

// Each line names a variable that races. No other does, but for those of the library's objects that it shares.
// race: Racy.acrossLoading
// race: Racy.acrossStarts
// race: Racy.acrossCollections
// race: Racy.behindOpaque
// race: Racy.behindOneFence
// race: Racy.behindUnpark
// race: Racy.counter
// race: Racy.reflected
// race: Racy.twoLocks
// race: Racy.underReadLock
// race: Racy.readByMany
// race: Racy.published
// race: Racy$Frozen.loose
// race: Racy$Escaping.late
// race: byte[]
// race: char[]
// race: double[]
// race: float[]
// race: short[]
// race: java.lang.Runnable[]
// library: java.util.HashMap.size
// library: java.util.ArrayDeque.tail
// library: java.lang.AbstractStringBuilder.count
// library: java.util.Calendar.time
public class Racy {
    int acrossLoading, acrossStarts, acrossCollections, behindOpaque, behindOneFence, behindUnpark;
    int counter, reflected, twoLocks, underReadLock, readByMany, flag;
    Frozen published;

    static class First {}

    static class Second {}

    static class Frozen {
        final List<long[]> rows = new ArrayList<>();
        int loose = 1;

        Frozen() { rows.add(new long[] {1}); }
    }

    static class Escaping {
        final int late;
        final Thread reader;

        Escaping() {
            reader = Both.start("reader", this::read);
            late = 1;
        }

        void read() throws InterruptedException {
            Thread.sleep(100);
            Both.check(late == 1);
        }
    }

    void machinery() throws Exception {
        Both.inTurn(() -> {
            acrossLoading = 1;
            Both.check(("a" + new First()).length() > 0);
        }, () -> Both.check(("b" + new Second()).length() > acrossLoading));
        Both.inTurn(() -> {
            acrossStarts = 1;
            new Thread().start();
        }, () -> Both.start("third", () -> Both.check(acrossStarts == 1)).join());
        Racy young = new Racy();
        Both.inTurn(() -> young.acrossCollections = 1, () -> {
            for (int i = 0; i < 200; i++) Both.check(new byte[50_000] != null);
            System.gc();
            young.acrossCollections = 2;
        });
    }

    void weakModes() throws Exception {
        VarHandle handle = MethodHandles.lookup().findVarHandle(Racy.class, "flag", int.class);
        Both.inTurn(() -> handle.setOpaque(this, behindOpaque = 1),
                () -> Both.check((int) handle.getAcquire(this) == behindOpaque));
        Both.inTurn(() -> {
            behindOneFence = 2;
            VarHandle.releaseFence();
            handle.setOpaque(this, 2);
        }, () -> Both.check((int) handle.getOpaque(this) == behindOneFence));
        Thread parked = Both.start("parked", () -> {
            LockSupport.park();
            Both.check(behindUnpark == 1);
        });
        behindUnpark = 1;
        LockSupport.unpark(parked);
        parked.join();
    }

    void locks() throws Exception {
        Both.inTurn(() -> counter++, () -> counter++);
        Lock lock = new ReentrantLock(), shared = new ReentrantReadWriteLock().readLock();
        Both.inTurn(() -> {
            synchronized (Racy.class) {
                twoLocks = 1;
            }
        }, () -> {
            lock.lock();
            twoLocks = 2;
            lock.unlock();
        });
        Both.Work write = () -> {
            shared.lock();
            Thread.sleep(10);
            underReadLock = 1;
            Thread.sleep(10);
            shared.unlock();
        };
        Both.atOnce(write, write);
        Thread[] readers = new Thread[12];
        for (int i = 0; i < readers.length; i++) readers[i] = Both.start("r" + i, () -> Both.check(readByMany == 0));
        Thread.sleep(100);
        for (int i = 0; i < readers.length; i++) if (i != 3) readers[i].join();
        readByMany = 1;
    }

    void finals() throws Exception {
        Both.inTurn(() -> published = new Frozen(), () -> Both.check(published.rows.get(0)[0] == published.loose));
        new Escaping().reader.join();
    }

    void natives() throws Exception {
        Both.inTurn(() -> Racy.class.getDeclaredField("reflected").setInt(this, 1), () -> Both.check(reflected == 1));
        double[] doubles = new double[3000];
        Both.inTurn(() -> {
            for (int i = 0; i < doubles.length; i++) doubles[i] = i;
        }, () -> System.arraycopy(doubles, 2000, new double[1], 0, 1));
        float[] floats = new float[100];
        Both.inTurn(() -> Arrays.fill(floats, 1), () -> Both.check(floats[70] == 1));
        short[] shorts = new short[2];
        Both.inTurn(shorts::clone, () -> Array.setShort(shorts, 1, (short) 1));
        char[] chars = new char[4];
        Both.inTurn(() -> "text".getChars(0, 4, chars, 0), () -> new String(chars));
        Runnable[] references = new Runnable[2];
        Both.inTurn(() -> references[1] = null, () -> Arrays.copyOf(references, 2));
        byte[] bytes = new byte[4];
        Both.inTurn(() -> new FileInputStream("/dev/zero").read(bytes), () -> Both.check(bytes[3] == 0));
    }

    static void library() throws Exception {
        Map<Integer, Integer> map = new HashMap<>();
        Both.inTurn(() -> map.put(1, 1), () -> map.size());
        Deque<Integer> deque = new ArrayDeque<>();
        Both.inTurn(() -> deque.add(1), deque::isEmpty);
        StringBuilder builder = new StringBuilder();
        Both.inTurn(() -> builder.append('a'), builder::length);
        SimpleDateFormat format = new SimpleDateFormat("yyyy");
        Both.inTurn(() -> format.format(new Date(0)), () -> format.format(new Date(1)));
    }

    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            library();
            return;
        }
        Racy racy = new Racy();
        racy.machinery();
        racy.weakModes();
        racy.locks();
        racy.finals();
        racy.natives();
    }
}
