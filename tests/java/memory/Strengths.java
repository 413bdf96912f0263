// When each kind of reference is cleared, and what the string pool holds on to.
// flags: -Xmx24m
// flags: -Xmx24m --old-gen free-list -XX:+VerifyHeap
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.SoftReference;
import java.lang.ref.WeakReference;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.SynchronousQueue;

public class Strengths {
    static final SynchronousQueue<Object> FINALIZED = new SynchronousQueue<>();
    static Object held;

    static class Mortal {
        final String name = "intact";

        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() throws InterruptedException {
            held = this;
            FINALIZED.put(Thread.currentThread().getName());
        }
    }

    static void weak() throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        WeakReference<Object> reference = new WeakReference<>(new Object(), queue);
        for (int i = 0; i < 2000; i++) held = new byte[8192];
        System.out.println("weak, after a young collection: " + reference.get() + ", queued " + (queue.remove() == reference));
    }

    static void soft() {
        SoftReference<Object> soft = new SoftReference<>(new Object());
        WeakReference<Object> weak = new WeakReference<>(soft.get());
        System.gc();
        System.out.println("soft kept: " + !soft.refersTo(null) + ", and a weak one to it: " + !weak.refersTo(null));
        try {
            held = new long[10_000_000];
        } catch (OutOfMemoryError e) {
            System.out.println("soft, after " + e.getMessage() + ": " + soft.get() + ", " + weak.get());
        }
    }

    static void finalAndPhantom() throws InterruptedException {
        ReferenceQueue<Object> queue = new ReferenceQueue<>();
        held = new Mortal();
        WeakReference<Object> weak = new WeakReference<>(held);
        PhantomReference<Object> phantom = new PhantomReference<>(held, queue);
        held = null;
        System.gc();
        System.out.println("finalized on " + FINALIZED.take() + ", " + ((Mortal) held).name);
        System.out.println("weak cleared " + weak.refersTo(null) + ", phantom cleared " + phantom.refersTo(null));
        held = null;
        while (queue.remove(10) == null) System.gc();
        System.out.println("at the second death, phantom cleared " + phantom.refersTo(null));
    }

    static void cleaner() throws InterruptedException {
        CountDownLatch cleaned = new CountDownLatch(1);
        Cleaner.create().register(new Object(), cleaned::countDown);
        System.gc();
        cleaned.await();
        System.out.println("cleaned");
    }

    static String spell(int number) {
        return new StringBuilder("pooled ").append(number).toString();
    }

    static void pool() {
        WeakReference<String> dropped = new WeakReference<>(spell(1).intern()), literal = new WeakReference<>("pooled 2");
        String kept = spell(3).intern();
        System.gc();
        System.out.println("interned and dropped: " + dropped.get() + "; literal: " + literal.get());
        System.out.println("found again after moving: " + (spell(3).intern() == kept && spell(2).intern() == literal.get()));
    }

    public static void main(String[] args) throws InterruptedException {
        weak();
        soft();
        finalAndPhantom();
        cleaner();
        pool();
    }
}

//> weak, after a young collection: null, queued true
//> soft kept: true, and a weak one to it: true
//> soft, after Java heap space: null, null
//> finalized on Finalizer, intact
//> weak cleared true, phantom cleared false
//> at the second death, phantom cleared true
//> cleaned
//> interned and dropped: null; literal: pooled 2
//> found again after moving: true
