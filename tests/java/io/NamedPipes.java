import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

public class NamedPipes {
    static <T> FutureTask<T> blocked(String label, Callable<T> opening) throws Exception {
        FutureTask<T> task = new FutureTask<>(opening);
        new Thread(task).start();
        Thread.sleep(100);
        System.out.println(label + " waits: " + !task.isDone());
        return task;
    }

    public static void main(String[] args) throws Exception {
        new ProcessBuilder("mkfifo", "pipe").start().waitFor();

        FutureTask<InputStream> reader = blocked("a stream's reader", () -> new FileInputStream("pipe"));
        try (FileOutputStream out = new FileOutputStream("pipe"); InputStream in = reader.get()) {
            out.write(7); // only once the reader is through, so it has not waited for data
            Show.value("read", in::read);
        }

        reader = blocked("a channel's reader", () -> Files.newInputStream(Path.of("pipe")));
        new FileOutputStream("pipe").close();
        try (InputStream in = reader.get()) { Show.value("after a writer that wrote nothing", in::read); }

        FutureTask<FileOutputStream> writer = blocked("a writer", () -> new FileOutputStream("pipe"));
        try (InputStream in = new FileInputStream("pipe"); FileOutputStream out = writer.get()) {
            out.write(8);
            Show.value("read", in::read);
        }

        Show.outcome("both ends at once", () -> new RandomAccessFile("pipe", "rw").close());
    }
}

//> a stream's reader waits: true
//> read: 7
//> a channel's reader waits: true
//> after a writer that wrote nothing: -1
//> a writer waits: true
//> read: 8
//> both ends at once: done
