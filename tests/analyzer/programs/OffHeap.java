import java.io.File;
import java.io.FileInputStream;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.Selector;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Timer;
import java.util.zip.Deflater;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import sun.misc.Unsafe;

// Acquires 100 of the resource that the first argument names. The second says what becomes of each: it is "kept",
// "dropped", dropped and "collected", "closed", or "bounded": closed once thirty newer ones are open.
public class OffHeap {
    static final int SIZE = 256 << 10;
    static final Deque<AutoCloseable> open = new ArrayDeque<>();
    static Unsafe unsafe;
    static Path file;

    record Block(long address) implements AutoCloseable {
        public void close() {
            unsafe.freeMemory(address);
        }
    }

    static AutoCloseable wrap(ByteBuffer buffer) {
        return () -> unsafe.invokeCleaner(buffer);
    }

    static File newZip() throws Exception {
        Path zip = Files.createTempFile(Path.of("."), "", ".zip");
        new ZipOutputStream(Files.newOutputStream(zip)).close();
        return zip.toFile();
    }

    static AutoCloseable acquire(String kind) throws Exception {
        if (kind.equals("unsafe")) return new Block(unsafe.allocateMemory(SIZE)); // unsafe
        if (kind.equals("direct")) return wrap(ByteBuffer.allocateDirect(SIZE)); // direct
        if (kind.equals("deflater")) return new Deflater()::end; // deflater
        if (kind.equals("stream")) return new FileInputStream(file.toFile()); // stream
        if (kind.equals("channel")) return FileChannel.open(file); // channel
        if (kind.equals("socket")) return new ServerSocket(0, 1, InetAddress.getLoopbackAddress()); // socket
        if (kind.equals("listing")) return Files.list(Path.of(".")); // listing
        if (kind.equals("zip")) return new ZipFile(newZip()); // zip
        if (kind.equals("selector")) return Selector.open(); // selector
        if (kind.equals("thread")) return new Timer(true)::cancel; // thread
        try (FileChannel channel = FileChannel.open(file)) {
            return wrap(channel.map(FileChannel.MapMode.READ_ONLY, 0, SIZE)); // mapping
        }
    }

    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        unsafe = (Unsafe) field.get(null);
        file = Files.write(Path.of("data"), new byte[SIZE]);
        for (int i = 0; i < 100; i++) {
            open.add(acquire(args[0]));
            Contention.work();
            switch (args[1]) {
                case "closed" -> open.remove().close();
                case "bounded" -> {
                    if (open.size() > 30) open.remove().close();
                }
                case "dropped", "collected" -> open.remove();
                default -> {}
            }
            if (args[1].equals("collected") && i % 5 == 0) System.gc();
        }
    }
}
