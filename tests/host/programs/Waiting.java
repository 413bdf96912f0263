/** Says "ready" from a second thread while the first is blocked on stdin. */
public class Waiting {
    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        new Thread(() -> {
            java.util.concurrent.locks.LockSupport.parkNanos(20_000_000);
            System.out.println("ready");
        }).start();
        System.out.println("read " + (char) System.in.read());
    }
}
