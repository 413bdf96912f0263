import static java.nio.file.StandardOpenOption.*;

import java.lang.invoke.*;
import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.*;

/** Uses the file "shared" through a mapping, in the way that its first argument names. */
public class Mapper {
    static final VarHandle LONGS = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());
    static final int ROUNDS = 100_000;

    /** One of two processes that count on one page: together at 0 and 8, and each alone in its own slot. */
    static void count(MappedByteBuffer page, int slot) {
        LONGS.getAndAdd(page, 16, 1L);
        while ((long) LONGS.getVolatile(page, 16) < 2) Thread.onSpinWait();
        for (int i = 0; i < ROUNDS; i++) {
            LONGS.getAndAdd(page, 0, 1L);
            long seen;
            do seen = (long) LONGS.getVolatile(page, 8);
            while (!LONGS.compareAndSet(page, 8, seen, seen + 1));
            LONGS.set(page, slot, (long) LONGS.get(page, slot) + 1);
        }
        System.out.println(LONGS.get(page, 0));
    }

    static void writeEveryWay(MappedByteBuffer page) throws Exception {
        page.put((byte) 'a').put("bulk-bytes".getBytes());
        FileChannel.open(Path.of("source")).read(page.slice(11, 4));
        FileChannel.open(Path.of("source")).read(new ByteBuffer[] {page.slice(15, 1), page.slice(16, 1)});
        Deflater deflater = new Deflater();
        deflater.setInput("zlib".getBytes());
        deflater.finish();
        byte[] packed = new byte[100];
        Inflater inflater = new Inflater();
        inflater.setInput(packed, 0, deflater.deflate(packed));
        inflater.inflate(page.slice(17, 100));
    }

    public static void main(String[] args) throws Exception {
        FileChannel file = FileChannel.open(Path.of("shared"), CREATE, READ, WRITE);
        MappedByteBuffer page = file.map(FileChannel.MapMode.READ_WRITE, 0, 8192);
        switch (args[0]) {
            case "count" -> count(page, Integer.parseInt(args[1]));
            case "write" -> {
                writeEveryWay(page);
                for (;;) {}
            }
            default -> {
                file.truncate(10);
                for (Runnable access : new Runnable[] {() -> page.get(5000), () -> page.putLong(5000, 1), () -> page.get(5)}) {
                    try {
                        access.run();
                        System.out.println("done");
                    } catch (InternalError e) {
                        System.out.println("fault");
                    }
                }
            }
        }
    }
}
