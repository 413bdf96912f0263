import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.*;

/** Prints what differs between runs on HotSpot though the program has no input. */
public class Racing {
    static int count;

    public static void main(String[] args) throws Exception {
        StringBuffer turns = new StringBuffer();
        List<Thread> threads = new ArrayList<>();
        for (char name : "abc".toCharArray()) threads.add(new Thread(() -> {
            for (int lap = 0; lap < 20; lap++) {
                for (int i = 0; i < 20_000; i++) count += new int[1].length;
                turns.append(name);
            }
        }));
        WeakReference<Object> weak = new WeakReference<>(new Object());
        threads.forEach(Thread::start);
        for (Thread thread : threads) thread.join();
        System.out.println(turns);
        Runnable lambda = () -> {};
        System.out.println(count + " " + lambda + " " + weak.get() + " " + Runtime.getRuntime().freeMemory());
        System.out.println(new Date().getTime() + " " + System.nanoTime() + " " + new Random().nextLong() + " " + Set.of(1, 2, 3, 4, 5));
        System.out.println(((sun.nio.ch.DirectBuffer) ByteBuffer.allocateDirect(1)).address());
    }
}
// javac: --add-exports java.base/sun.nio.ch=ALL-UNNAMED
