// java: 21 25
import java.util.concurrent.CountDownLatch;

public class Parked {
    static void await(CountDownLatch go, String word) throws InterruptedException {
        StringBuilder held = new StringBuilder(word);
        go.await(); // parks
        held.append('!'); // goes on
    }

    static void release(CountDownLatch go) {
        go.countDown();
    }

    public static void main(String[] args) throws InterruptedException {
        CountDownLatch go = new CountDownLatch(1);
        Thread waiter = Thread.ofVirtual().name("waiter").start(() -> {
            try {
                await(go, "kept");
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        });
        while (waiter.getState() != Thread.State.WAITING) Thread.yield();
        release(go);
        waiter.join();
    }
}
