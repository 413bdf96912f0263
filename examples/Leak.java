import java.util.ArrayList;
import java.util.List;

/** Keeps 100 KB more every 10 ms, until the heap is full. Run it with -Xms600m -Xmx600m. */
public class Leak {
    static class Picture {
        final byte[] pixels = new byte[100 * 1024];
    }

    public static void main(String[] args) throws InterruptedException {
        List<Picture> album = new ArrayList<>();
        while (true) {
            album.add(new Picture());
            Thread.sleep(10);
        }
    }
}
