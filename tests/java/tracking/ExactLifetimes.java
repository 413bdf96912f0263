// Each class is held in one way while a known number of 16-byte fillers is allocated. The first round loads classes and
// links call sites, so the shortest lifetime is the exact one.
// flags: -Xmx64m
// flags: -Xmx16m -Xmn1m -XX:MaxTenuringThreshold=1 -XX:CollectEvery=1009 -XX:-UseCompressedOops
// query: SELECT min(lifetime_bytes) FROM objects WHERE class = 'ExactLifetimes$Dropped' => 0
// query: SELECT min(lifetime_bytes) FROM objects WHERE class = 'ExactLifetimes$OnOperandStack' => 48
// query: SELECT min(lifetime_bytes) FROM objects WHERE class = 'ExactLifetimes$Argument' => 32
// query: SELECT min(lifetime_bytes) FROM objects WHERE class = 'ExactLifetimes$Unwound' => 64
// query: SELECT min(lifetime_bytes) FROM objects WHERE class = 'ExactLifetimes$CopiedOver' => 80
// query: SELECT min(lifetime_bytes) FROM objects WHERE class = 'ExactLifetimes$Locked' => 96
// query: SELECT min(lifetime_bytes) FROM objects WHERE class = 'ExactLifetimes$OnlyWeak' => 0
// query: SELECT min(lifetime_bytes) >= 16000 FROM objects WHERE class = 'ExactLifetimes$InSleepingThread' => 1
// query: SELECT count(*), count(DISTINCT birth_bytes + lifetime_bytes), min(shared) FROM objects WHERE class = 'ExactLifetimes$Link' => 300000,1,1
// query: SELECT fate, lifetime_bytes IS NULL FROM objects WHERE class = 'ExactLifetimes$Kept' => live,1
import java.lang.ref.WeakReference;
import java.util.concurrent.Semaphore;

public class ExactLifetimes {
    static final class Filler {}
    static final class Dropped {}
    static final class OnOperandStack {}
    static final class Argument {}
    static final class Unwound {}
    static final class CopiedOver {}
    static final class OnlyWeak {}
    static final class InSleepingThread {}
    static final class Kept {}

    static final class Locked {
        synchronized void hold() { fill(6); }
    }

    static final class Link {
        Link next;
    }

    static final RuntimeException FAILURE = new RuntimeException();
    static final Object[] slot = new Object[1], nothing = new Object[1];
    static Object root;

    static int fill(int count) {
        for (int i = 0; i < count; i++) new Filler();
        return count;
    }

    static void take(Object first, int second) {}

    static void dropMidway(Object argument) {
        fill(2);
        argument = null;
        fill(5);
    }

    static void fail() {
        Object held = new Unwound();
        fill(4);
        throw FAILURE;
    }

    static void holdWeakly() {
        WeakReference<Object> weak = new WeakReference<>(new OnlyWeak());
        fill(9);
        weak.clear();
    }

    static void round() {
        new Dropped();
        take(new OnOperandStack(), fill(3));
        dropMidway(new Argument());
        try {
            fail();
        } catch (RuntimeException expected) {
            fill(1);
        }
        slot[0] = new CopiedOver();
        fill(5);
        System.arraycopy(nothing, 0, slot, 0, 1);
        new Locked().hold();
        holdWeakly();
    }

    static void holdInAnotherThread() throws InterruptedException {
        Semaphore holding = new Semaphore(0), done = new Semaphore(0);
        Thread holder = new Thread(() -> {
            Object held = new InSleepingThread();
            holding.release();
            done.acquireUninterruptibly();
        });
        holder.start();
        holding.acquire();
        fill(1000);
        done.release();
        holder.join();
    }

    /** Too deep for any recursion, and shared all at once. */
    static void publishLongChain() {
        Link head = null;
        for (int i = 0; i < 300_000; i++) {
            Link link = new Link();
            link.next = head;
            head = link;
        }
        root = head;
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 20; i++) round();
        holdInAnotherThread();
        publishLongChain();
        root = new Kept();
        System.out.println("done");
    }
}

//> done
