import static java.nio.channels.FileChannel.MapMode.*;
import static java.nio.file.StandardOpenOption.*;

import java.io.*;
import java.nio.*;
import java.nio.channels.*;
import java.nio.file.*;

public class ChannelsAndMappings {
    static ByteBuffer bytes(String text) { return ByteBuffer.wrap(text.getBytes()); }

    public static void main(String[] args) throws Exception {
        Path path = Path.of("data");
        FileChannel file = FileChannel.open(path, CREATE, READ, WRITE);
        Show.value("gathered", () -> file.write(new ByteBuffer[] {bytes("one "), bytes(""), bytes("two three")}));
        ByteBuffer[] parts = {ByteBuffer.allocate(4), ByteBuffer.allocateDirect(20)};
        Show.value("scattered", () -> file.position(0).read(parts) + " " + parts[1].position() + " " + file.read(parts));

        MappedByteBuffer shared = file.map(READ_WRITE, 0, 10_000), view = file.map(READ_ONLY, 4, 9000);
        MappedByteBuffer own = file.map(PRIVATE, 0, 100);
        shared.put(4, (byte) 'T').putLong(4092, -2);
        own.put(0, (byte) '!');
        Show.value("views", () -> (char) view.get(0) + " " + view.getLong(4088) + " " + (char) shared.get(0) + (char) own.get(0));
        Show.value("read back", () -> new String(Files.readAllBytes(path), 0, 7) + " " + file.size());
        file.write(bytes("W"), 5);
        Show.value("after a write", () -> (char) view.get(1));
        file.read(shared.slice(8000, 3), 0);
        Show.value("read into a mapping", () -> new String(Files.readAllBytes(path), 8000, 3));
        shared.force();
        new ProcessBuilder("sh", "-c", "printf child 1<>data").start().waitFor();
        Show.value("after a child", () -> (char) shared.get(0));

        try (FileLock lock = file.lock(); FileChannel other = FileChannel.open(path, WRITE)) {
            Show.value("locked twice", other::tryLock);
        }
        try (FileChannel copy = FileChannel.open(Path.of("copy"), CREATE, WRITE)) {
            Show.value("transferred", () -> file.transferTo(1, 4, copy) + " " + Files.readString(Path.of("copy")));
        }
        file.transferTo(0, 5, new FileOutputStream(FileDescriptor.out).getChannel());
        System.out.println();

        Pipe pipe = Pipe.open();
        Show.released("filled pipe", () -> pipe.source().read(ByteBuffer.allocate(1)), reader -> () -> pipe.sink().write(bytes("x")));
        Show.released("interrupted", () -> pipe.source().read(ByteBuffer.allocate(1)), reader -> reader::interrupt);

        new ProcessBuilder("mkfifo", "fifo").start().waitFor();
        Thread writer = new Thread(() -> {
            try (OutputStream out = new FileOutputStream("fifo")) {
                out.write(new byte[200_000]);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        writer.start();
        Show.value("through a FIFO", () -> new FileInputStream("fifo").transferTo(OutputStream.nullOutputStream()));
    }
}

//> gathered: 13
//> scattered: 13 9 -1
//> views: T -2 o!
//> read back: one Two 10000
//> after a write: W
//> read into a mapping: one
//> after a child: c
//> locked twice: java.nio.channels.OverlappingFileLockException
//> transferred: 4 hild
//> child
//> filled pipe: done
//> interrupted: java.nio.channels.ClosedByInterruptException
//> through a FIFO: 200000
