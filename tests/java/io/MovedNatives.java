import java.io.InputStream;
import java.net.InetAddress;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;

// Operations that each release does through natives of its own.
public class MovedNatives {
    public static void main(String[] args) throws Exception {
        Path file = Files.writeString(Path.of("file"), "0123456789"), absent = Path.of("absent");
        System.out.println(Files.exists(absent) + " " + Files.isDirectory(absent) + " " + Files.isReadable(file));
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
        Files.setLastModifiedTime(file, FileTime.fromMillis(1_000_000_123));
        Path copy = Files.copy(file, Path.of("copy"), StandardCopyOption.COPY_ATTRIBUTES);
        System.out.println(Files.readString(copy) + " " + Files.getLastModifiedTime(copy) + " "
                + PosixFilePermissions.toString(Files.getPosixFilePermissions(copy)));

        Path link = Files.createSymbolicLink(Path.of("link"), file);
        Files.getFileAttributeView(link, BasicFileAttributeView.class, LinkOption.NOFOLLOW_LINKS)
                .setTimes(FileTime.fromMillis(5000), null, null);
        System.out.println(Files.getLastModifiedTime(link, LinkOption.NOFOLLOW_LINKS) + " " + Files.getLastModifiedTime(link));

        try (FileChannel from = FileChannel.open(file);
                FileChannel to = FileChannel.open(copy, StandardOpenOption.READ, StandardOpenOption.WRITE);
                FileChannel end = FileChannel.open(copy, StandardOpenOption.APPEND)) {
            System.out.println(to.transferFrom(from.position(7), 1, 5) + " " + from.position() + " " + to.position());
            System.out.println(from.transferTo(2, 3, end) + " " + Files.readString(copy));
        }
        try (InputStream in = Files.newInputStream(file)) {
            System.out.println(in.skip(4) + " " + in.available());
        }
        System.out.println(InetAddress.getByName("localhost").isLoopbackAddress());
    }
}

//> false false true
//> 0123456789 1970-01-12T13:46:40.123Z rw-r-----
//> 1970-01-01T00:00:05Z 1970-01-12T13:46:40.123Z
//> 3 10 0
//> 3 0789456789234
//> 4 6
//> true
