import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;

/** Has many threads wait for stdin, and makes the file "waiting" once they do. */
public class ManyWaits {
    public static void main(String[] args) throws Exception {
        int count = 300;
        CountDownLatch ended = new CountDownLatch(count);
        for (int i = 0; i < count; i++) {
            new Thread(new FutureTask<>(() -> {
                if (new FileInputStream(FileDescriptor.in).read() < 0) ended.countDown();
                return null;
            })).start();
        }
        Thread.sleep(200);
        new java.io.File("waiting").createNewFile();
        ended.await();
        System.out.println("all ended");
    }
}
