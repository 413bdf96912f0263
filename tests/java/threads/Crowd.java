// 10,000 threads are alive at once. One whose stack is too large fails to start, and nothing else suffers.
// query: SELECT count(*) FROM threads WHERE name = 'member' => 10000
import java.util.concurrent.CountDownLatch;

public class Crowd {
    static final int SIZE = 10_000;

    public static void main(String[] args) throws Exception {
        CountDownLatch arrived = new CountDownLatch(SIZE), leave = new CountDownLatch(1);
        Thread[] crowd = new Thread[SIZE];
        for (int i = 0; i < SIZE; i++) {
            crowd[i] = Threads.start("member", () -> {
                arrived.countDown();
                leave.await();
            });
        }
        arrived.await();
        System.out.println(Thread.activeCount());
        leave.countDown();
        for (Thread member : crowd) member.join();

        Thread giant = new Thread(null, () -> {}, "giant", Long.MAX_VALUE);
        try {
            giant.start();
        } catch (OutOfMemoryError e) {
            System.out.println(e.getMessage());
        }
        System.out.println(giant.getState() + " " + Thread.activeCount());
    }
}

//> 10001
//> unable to create native thread: possibly out of memory or process/resource limits reached
//> NEW 1
