import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Prints more than a pipe holds, in the way that the argument names. */
public class Flood {
    static void touch(String name) {
        try {
            new File(name).createNewFile();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> touch("hook")));
        touch("started");
        switch (args[0]) {
            case "stream" -> System.out.write(new byte[1 << 20]);
            case "channel" -> new FileOutputStream(FileDescriptor.out).getChannel()
                    .write(new ByteBuffer[] {ByteBuffer.allocate(1 << 19), ByteBuffer.allocate(1 << 19)});
            case "child" -> new ProcessBuilder("head", "-c", "1048576", "/dev/zero").inheritIO().start().waitFor();
            case "log" -> {
                System.out.write(new byte[1 << 16]);
                System.gc();
                System.out.write(new byte[1 << 20]);
            }
            default -> {
                Runnable lines = () -> {
                    for (int i = 0; i < 100; i++) System.out.println(Thread.currentThread().getName().repeat(500));
                };
                new Thread(lines).start();
                lines.run();
            }
        }
    }
}
