import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;

/** NAME [FILE]: what a program may do before its first thread, which the runs of `explore` must not get mixed up. */
public class Starts {
    static void runThread(Runnable work) throws InterruptedException {
        Thread thread = new Thread(work);
        thread.start();
        thread.join();
    }

    static void read(String path) throws Exception {
        InputStream file = new FileInputStream(path);
        byte[] whole = new FileInputStream(path).readAllBytes(), rest = Arrays.copyOfRange(whole, 10, whole.length);
        file.readNBytes(10);
        System.in.readNBytes(10);
        runThread(() -> {});
        if (!Arrays.equals(file.readAllBytes(), rest) || !Arrays.equals(System.in.readAllBytes(), rest)) {
            throw new AssertionError("another run has moved the position");
        }
    }

    static void append(String path, String text) throws IOException {
        try (FileOutputStream out = new FileOutputStream(path, true)) {
            out.write(text.getBytes());
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "reads" -> read(args[1]);
            case "appends" -> {
                append(args[1], "<");
                runThread(() -> {});
                append(args[1], ">");
            }
            case "draws" -> {
                long number = new Random().nextLong();
                runThread(() -> {});
                append(args[1], number + "\n");
            }
            default -> {
                System.out.println("before");
                runThread(() -> {
                    System.out.println("after");
                    throw new IllegalStateException();
                });
            }
        }
    }
}
