import java.io.File;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.zip.*;

/** Meets the world's time in the way that its first argument names. */
public class Timely {
    static volatile boolean stop;

    static String shell(String script) throws Exception {
        return new String(new ProcessBuilder("sh", "-c", script).start().getInputStream().readAllBytes()).trim();
    }

    static void keepBusy() {
        Thread spinner = new Thread(() -> { while (!stop) {} });
        spinner.setDaemon(true);
        spinner.start();
    }

    public static void sleeps() throws Exception {
        long start = System.nanoTime();
        for (int i = 0; i < 4; i++) Thread.sleep(250);
        System.out.println(System.nanoTime() - start);
    }

    public static void sleepsBesideBusyThread() throws Exception {
        keepBusy();
        sleeps();
    }

    public static void sleepsForADay() throws Exception {
        long start = System.currentTimeMillis();
        TimeUnit.DAYS.sleep(1);
        System.out.println((System.currentTimeMillis() - start) / 60_000);
    }

    /** Whether a timeout fires early, as another process measures it. */
    public static void timesOutBesideBusyThread() throws Exception {
        keepBusy();
        long before = Long.parseLong(shell("date +%s%3N"));
        new CountDownLatch(1).await(700, TimeUnit.MILLISECONDS);
        System.out.println(Long.parseLong(shell("date +%s%3N")) - before >= 700);
    }

    /** The date runs ahead of the world's, is seen to, and must then agree with it and never step back. */
    public static void outrunsTheWorld() throws Exception {
        for (int i = 0; i < 100_000_000; i++) {}
        long ahead = System.currentTimeMillis();
        long first = Long.parseLong(shell("date +%s%3N")), own = System.currentTimeMillis();
        long second = Long.parseLong(shell("date +%s%3N"));
        System.out.println((ahead <= own) + " " + (first <= own && own <= second + 2));
    }

    public static void notesAFileTime() throws Exception {
        long before = System.currentTimeMillis();
        File file = Files.writeString(Path.of("fresh"), "data").toFile();
        long noted = file.lastModified();
        System.out.println(noted + " " + (before - 100 <= noted && noted <= System.currentTimeMillis()));
    }

    /** Each hour, deletes the file "upload" if it is a week old. */
    public static void tidiesUp() throws Exception {
        File upload = new File("upload");
        Thread janitor = new Thread(() -> {
            while (System.currentTimeMillis() - upload.lastModified() < TimeUnit.DAYS.toMillis(7)) {
                java.util.concurrent.locks.LockSupport.parkNanos(TimeUnit.HOURS.toNanos(1));
            }
            upload.delete();
        });
        janitor.setDaemon(true);
        janitor.start();
        janitor.join(TimeUnit.DAYS.toMillis(8));
    }

    public static void rollsDice() {
        System.out.println(new Random().nextLong());
        System.out.println(Set.of(1, 2, 3, 4, 5, 6, 7) + " " + Long.toString(System.nanoTime()).length());
    }

    interface Work { void run() throws Exception; }

    /** Each loop is to last 20 ms, and does a megabyte's work in a native. No machine does 20 GB in that time. */
    public static void worksInNatives() throws Exception {
        byte[] from = new byte[1 << 20], to = new byte[from.length];
        String text = "x".repeat(from.length), same = new String(text.toCharArray());
        ByteBuffer direct = ByteBuffer.allocateDirect(from.length);
        Deflater deflater = new Deflater();
        Map<String, Work> works = new TreeMap<>(Map.of(
                "copy", () -> System.arraycopy(from, 0, to, 0, from.length),
                "allocate", () -> to[0] = (new byte[from.length])[0],
                "fill", () -> Arrays.fill(to, (byte) 0),
                "compare", () -> text.equals(same),
                "search", () -> text.indexOf('y'),
                "direct", () -> direct.clear().put(from),
                "checksum", () -> new CRC32().update(from),
                "deflate", () -> { deflater.setInput(from); deflater.deflate(to); },
                "write", () -> Files.write(Path.of("/dev/null"), from),
                "collect", System::gc));
        for (Map.Entry<String, Work> work : works.entrySet()) {
            int rounds = 0;
            for (long end = System.nanoTime() + 20_000_000; System.nanoTime() < end && rounds < 2000; rounds++) work.getValue().run();
            if (rounds == 2000) System.out.println(work.getKey() + " takes no time");
        }
    }

    public static void main(String[] args) throws Exception {
        Timely.class.getMethod(args[0]).invoke(null);
    }
}
