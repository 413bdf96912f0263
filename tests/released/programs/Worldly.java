import static java.nio.file.StandardOpenOption.*;

import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.time.Instant;
import java.util.*;
import java.util.concurrent.*;

/** Depends on clocks, dice, file times, spinning, a signal, and a mapped page that another process writes. */
public class Worldly {
    static volatile int turn;

    static void play(int first) {
        for (int mine = first; mine < 40; mine += 2) {
            while (turn != mine) Thread.onSpinWait();
            turn = mine + 1;
        }
    }

    static void shell(String script) throws Exception { new ProcessBuilder("sh", "-c", script).inheritIO().start().waitFor(); }

    static void showTime() { System.out.println(Instant.now() + " " + System.nanoTime()); }

    public static void main(String[] args) throws Exception {
        System.out.println(new Random().nextLong() + " " + ThreadLocalRandom.current().nextLong() + " " + Math.random());
        System.out.println(new SplittableRandom().nextLong() + " " + Set.of("a", "b", "c", "d", "e") + " " + new Object());
        Thread.sleep(30);
        byte[] block = new byte[1 << 18];
        for (int i = 0; i < 20; i++) System.arraycopy(block.clone(), 0, block, 0, block.length);
        showTime();
        Thread other = new Thread(() -> play(1));
        other.start();
        play(0);
        other.join();
        showTime();

        Path path = Path.of("page");
        MappedByteBuffer page = FileChannel.open(path, CREATE, READ, WRITE).map(FileChannel.MapMode.READ_WRITE, 0, 8192);
        MappedByteBuffer copy = FileChannel.open(path, READ, WRITE).map(FileChannel.MapMode.PRIVATE, 0, 8192);
        page.put(0, (byte) 'j').put(5000, (byte) 'k');
        shell("head -c 1 page; printf x | dd of=page bs=1 seek=1 conv=notrunc status=none; echo error >&2");
        copy.put(2, (byte) 'p');
        page.force();
        System.out.println(page.get(1) + " " + page.get(2) + " " + copy.get(1) + " " + copy.get(5000));
        System.out.println(Files.getLastModifiedTime(path));

        CountDownLatch caught = new CountDownLatch(1);
        sun.misc.Signal.handle(new sun.misc.Signal("USR2"), signal -> caught.countDown());
        shell("kill -USR2 " + ProcessHandle.current().pid());
        caught.await();
        showTime();
    }
}
