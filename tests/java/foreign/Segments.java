// java: 21 25
// javac 21: --enable-preview -source 21
// flags: --enable-preview
// flags: --enable-preview --schedule random --seed 3
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;

// Memory segments on and off the heap and in files, and a shared arena that closes under its readers.
public class Segments {
    static void copies() {
        MemorySegment ints;
        try (Arena arena = Arena.ofConfined()) {
            ints = arena.allocate(16, 64);
            ints.copyFrom(MemorySegment.ofArray(new int[] {1, 2, 3, 4}));
            ints.asSlice(4, 4).fill((byte) -1);
            System.out.println(Arrays.toString(ints.toArray(JAVA_INT)) + " aligned " + (ints.address() % 64 == 0));
            System.out.println("differs at " + ints.mismatch(MemorySegment.ofArray(new int[] {1, -1, 3, 5})));
        }
        try {
            ints.get(JAVA_INT, 0);
        } catch (IllegalStateException closed) {
            System.out.println(closed.getMessage());
        }
    }

    static void mapped() throws Exception {
        Path file = Files.writeString(Path.of("mapped"), "abcd");
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
                Arena arena = Arena.ofShared()) {
            MemorySegment bytes = channel.map(FileChannel.MapMode.READ_WRITE, 1, 3, arena);
            bytes.set(JAVA_BYTE, 0, bytes.get(JAVA_BYTE, 2));
            bytes.load();
            bytes.force();
        }
        System.out.println(Files.readString(file));
    }

    static void readUntilClosed(MemorySegment value, CountDownLatch reading) {
        reading.countDown();
        try {
            while (value.get(JAVA_LONG, 0) == 42) {}
            System.out.println("read freed memory");
        } catch (IllegalStateException closed) {
            // the only right way out
        }
    }

    static void closeUnderReaders() throws Exception {
        Arena arena = Arena.ofShared();
        MemorySegment value = arena.allocate(8, 8);
        value.set(JAVA_LONG, 0, 42);
        Thread[] readers = new Thread[2];
        CountDownLatch reading = new CountDownLatch(readers.length);
        Arrays.setAll(readers, i -> Thread.ofPlatform().start(() -> readUntilClosed(value, reading)));
        reading.await();
        while (value.scope().isAlive() || readers[0].isAlive() || readers[1].isAlive()) {
            try {
                arena.close();
            } catch (IllegalStateException inUseOrClosed) {
                Thread.yield();
            }
        }
    }

    public static void main(String[] args) throws Exception {
        copies();
        mapped();
        for (int i = 0; i < 20; i++) closeUnderReaders();
        System.out.println("closed under readers");
    }
}

//> [1, -1, 3, 4] aligned true
//> differs at 12
//> Already closed
//> adcd
//> closed under readers
