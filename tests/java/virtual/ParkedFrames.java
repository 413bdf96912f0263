// What the frames of a parked thread hold lives as long as that thread can be reached, and no longer.
// java: 21 25
// flags: -Djdk.trackAllThreads=false
// flags: -Djdk.trackAllThreads=false -XX:CollectEvery=300 -XX:+VerifyHeap -XX:+RetranslateOften
// query: SELECT group_concat(fate), sum(shared) FROM objects WHERE class = 'ParkedFrames$Local' => dead,dead,dead,0
import java.lang.ref.WeakReference;
import java.util.concurrent.locks.LockSupport;

public class ParkedFrames {
    static class Local {
        int value = 42;
    }

    static volatile boolean released;
    static volatile WeakReference<Object> watched;

    static void holdAndPark() {
        Local local = new Local();
        Object payload = new int[1];
        watched = new WeakReference<>(payload);
        while (!released) LockSupport.park();
        System.out.println("resumed with " + local.value + " and " + payload.getClass().getSimpleName());
    }

    static Thread parked() {
        return Virtual.await(Thread.startVirtualThread(ParkedFrames::holdAndPark), Thread.State.WAITING);
    }

    static boolean isCollected() throws InterruptedException {
        for (int tries = 0; tries < 10 && !watched.refersTo(null); tries++) {
            Thread.sleep(1);
            System.gc();
        }
        return watched.refersTo(null);
    }

    static int descend(int depth) {
        if (depth == 1000) Thread.yield();
        return descend(depth + 1) + 1;
    }

    public static void main(String[] args) throws Exception {
        parked();
        System.out.println("of an unreachable thread, collected: " + isCollected());
        Thread kept = parked();
        System.out.println("of a reachable thread, collected: " + isCollected());
        released = true;
        LockSupport.unpark(kept);
        kept.join();
        System.out.println("of an ended thread, collected: " + isCollected());

        Virtual.start("deep", () -> {
            try {
                descend(0);
            } catch (StackOverflowError e) {
                holdAndPark();
            }
        }).join();
    }
}

//> of an unreachable thread, collected: true
//> of a reachable thread, collected: false
//> resumed with 42 and int[]
//> of an ended thread, collected: true
//> resumed with 42 and int[]
