import java.util.concurrent.CountDownLatch;

/** So many virtual threads each make a Token before and after they park, and lock the first. */
public class Workers {
    static class Token {}

    public static void main(String[] args) throws InterruptedException {
        Thread[] workers = new Thread[Integer.parseInt(args[0])];
        CountDownLatch arrived = new CountDownLatch(workers.length);
        for (int i = 0; i < workers.length; i++) {
            workers[i] = Thread.ofVirtual().name("worker-" + i).start(() -> {
                Token first = new Token();
                arrived.countDown();
                try {
                    arrived.await();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
                synchronized (first) {
                    new Token();
                }
            });
        }
        for (Thread worker : workers) worker.join();
    }
}
