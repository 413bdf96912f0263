// StackOverflowError and OutOfMemoryError can be caught again and again, and leave locks, references and the heap in order.
// flags: -Xmx32m
import java.lang.ref.*;
import java.util.*;

public class Exhaustion {
    static final Object LOCK = new Object();
    static int entered, left;
    static long plain(long a, double b) { return plain(a + 1, b) + 1; }
    static void guarded() { entered++; try { synchronized (LOCK) { guarded(); } } finally { left++; } }
    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }
    static class Link { Link next; final long[] payload = new long[2000]; }

    public static void main(String[] args) throws Exception {
        for (int round = 0; round < 3; round++) {
            try { plain(0, 0); } catch (StackOverflowError e) {
                System.out.println(e + " " + e.getStackTrace().length + " " + e.getStackTrace()[5]);
            }
        }
        try { guarded(); }
        catch (StackOverflowError e) { System.out.println("finally ran " + (entered == left) + ", held " + Thread.holdsLock(LOCK)); }
        List<Object> self = new ArrayList<>();
        self.add(List.of(self));
        try { self.hashCode(); } catch (StackOverflowError e) { System.out.println("overflow in library code"); }
        System.out.println("5000 frames fit: " + depth(5000));

        Object strong = new Object();
        int hash = strong.hashCode();
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        SoftReference<Object> soft = new SoftReference<>(new byte[4 << 20]);
        WeakReference<Object> kept = new WeakReference<>(strong, queue), dropped = new WeakReference<>(new Object(), queue);
        for (int round = 0; round < 3; round++) {
            Link head = null;
            int links = 0;
            try {
                while (true) { Link l = new Link(); l.next = head; head = l; links++; }
            } catch (OutOfMemoryError e) {
                head = null;
                System.out.println(e + ", at least 8 MB fitted: " + (links > 500) + ", at most 32 MB: " + (links < 2100));
            }
        }
        System.out.println("soft cleared " + (soft.get() == null) + ", weak kept " + (kept.get() == strong) + ", enqueued "
            + (queue.remove() == dropped));
        System.out.println("identity hash survived " + (strong.hashCode() == hash));
        try { System.out.println(new long[1 << 29].length); } catch (OutOfMemoryError e) { System.out.println("4 GB array: " + e); }
        try { System.out.println(new int[4096][4096].length); } catch (OutOfMemoryError e) { System.out.println("64 MB matrix: " + e); }
        System.out.println("8 MB afterwards " + new byte[8 << 20].length);
    }
}

//> java.lang.StackOverflowError 1024 Exhaustion.plain(Exhaustion.java:9)
//> java.lang.StackOverflowError 1024 Exhaustion.plain(Exhaustion.java:9)
//> java.lang.StackOverflowError 1024 Exhaustion.plain(Exhaustion.java:9)
//> finally ran true, held false
//> overflow in library code
//> 5000 frames fit: 5000
//> java.lang.OutOfMemoryError: Java heap space, at least 8 MB fitted: true, at most 32 MB: true
//> java.lang.OutOfMemoryError: Java heap space, at least 8 MB fitted: true, at most 32 MB: true
//> java.lang.OutOfMemoryError: Java heap space, at least 8 MB fitted: true, at most 32 MB: true
//> soft cleared true, weak kept true, enqueued true
//> identity hash survived true
//> 4 GB array: java.lang.OutOfMemoryError: Java heap space
//> 64 MB matrix: java.lang.OutOfMemoryError: Java heap space
//> 8 MB afterwards 8388608
