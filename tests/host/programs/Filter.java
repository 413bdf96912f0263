import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** Copies stdin to stdout, with a thread for each. */
public class Filter {
    public static void main(String[] args) throws Exception {
        BlockingQueue<byte[]> queue = new LinkedBlockingQueue<>();
        new Thread(() -> {
            try {
                for (byte[] piece; (piece = queue.take()).length > 0; ) System.out.write(piece, 0, piece.length);
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }).start();
        byte[] piece;
        do {
            queue.put(piece = System.in.readNBytes(10_000));
            Thread.yield();
        } while (piece.length > 0);
    }
}
