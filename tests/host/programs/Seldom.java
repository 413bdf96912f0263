import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.time.Instant;
import java.util.Arrays;
import java.util.TimeZone;

/** Seldom WHAT: makes host calls that few programs do. */
public class Seldom {
    public static void main(String[] args) throws Exception {
        Path file = Path.of("file");
        Files.deleteIfExists(file);
        Files.createFile(file);
        switch (args[0]) {
            case "attributes" -> attributes(Files.getFileAttributeView(file, UserDefinedFileAttributeView.class));
            case "widths" -> widths(file);
            case "large" -> large(file);
            case "time" -> {
                Files.setLastModifiedTime(file, FileTime.from(Instant.parse("2100-02-03T04:05:06Z")));
                System.out.println(Files.getLastModifiedTime(file));
            }
            case "identity" -> {
                for (String id : new String[] {"getuid", "geteuid", "getgid", "getegid"}) {
                    System.out.println(Class.forName("jdk.internal.misc.VM").getMethod(id).invoke(null));
                }
            }
            default -> System.out.println(TimeZone.getDefault().getID());
        }
    }

    static void attributes(UserDefinedFileAttributeView view) {
        try {
            view.write("colour", ByteBuffer.wrap("green".getBytes()));
            ByteBuffer value = ByteBuffer.allocate(view.size("colour"));
            view.read("colour", value);
            System.out.println(view.list() + " " + new String(value.array()));
            view.delete("colour");
            System.out.println(view.list());
            view.size("colour");
        } catch (IOException e) { // also where the file system has no such attributes
            System.out.println(e);
        }
    }

    static MappedByteBuffer map(Path file, int size) throws IOException {
        try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
            return channel.map(FileChannel.MapMode.READ_WRITE, 0, size);
        }
    }

    static void widths(Path file) throws IOException {
        map(file, 24).putShort(2, (short) 0x0102).putInt(8, 0x03040506).putInt(17, 0x0708090a);
        System.out.println(Arrays.toString(Files.readAllBytes(file)));
    }

    /** Writes more than `run` keeps copies of. */
    static void large(Path file) throws IOException {
        MappedByteBuffer pages = map(file, 4 << 20);
        byte[] block = new byte[1 << 20];
        long sum = 0;
        for (int round = 0; round < 600; round++) {
            Arrays.fill(block, 0, 4, (byte) round);
            pages.put(round % 4 * block.length, block);
            for (int at = 0; at < pages.limit(); at += block.length) sum = 31 * sum + pages.getInt(at);
        }
        System.out.println(sum);
    }
}
