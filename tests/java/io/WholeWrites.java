import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.zip.CRC32;

public class WholeWrites {
    static byte[] pattern(int size) {
        byte[] bytes = new byte[size];
        for (int i = 0; i < size; i += 509) bytes[i] = (byte) (i / 509);
        return bytes;
    }

    static ByteBuffer[] parts(int size) { return new ByteBuffer[] {ByteBuffer.wrap(pattern(1000)), ByteBuffer.wrap(pattern(size))}; }

    static FutureTask<String> checksum(ReadableByteChannel source) {
        FutureTask<String> task = new FutureTask<>(() -> {
            CRC32 sum = new CRC32();
            long size = 0;
            for (ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 16); source.read(buffer.clear()) >= 0; sum.update(buffer.flip()))
                size += buffer.position();
            return size + " bytes, CRC " + sum.getValue();
        });
        new Thread(task).start();
        return task;
    }

    public static void main(String[] args) throws Exception {
        Pipe pipe = Pipe.open();
        FutureTask<String> received = checksum(pipe.source());
        Show.value("gather to a pipe", () -> pipe.sink().write(parts(300_000)));
        pipe.sink().close();
        Show.value("received", received::get);

        Pipe unread = Pipe.open();
        unread.sink().configureBlocking(false);
        Show.value("without blocking, short", () -> unread.sink().write(parts(3_000_000)) < 3_000_000);

        try (ServerSocketChannel server = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
             SocketChannel client = SocketChannel.open();
             FileChannel file = FileChannel.open(Files.write(Path.of("body"), pattern(2_000_000)))) {
            client.socket().setSendBufferSize(32768);
            client.connect(server.getLocalAddress());
            received = checksum(server.accept());
            Show.value("gather to a socket", () -> client.write(parts(2_000_000)));
            Show.value("transfer of a part", () -> file.transferTo(7, 1_500_000, client));
            Show.value("transfer past the end", () -> file.transferTo(100, Long.MAX_VALUE, client));
        }
        Show.value("received", received::get);
    }
}

//> gather to a pipe: 301000
//> received: 301000 bytes, CRC 1058674273
//> without blocking, short: true
//> gather to a socket: 2001000
//> transfer of a part: 1500000
//> transfer past the end: 1999900
//> received: 5500900 bytes, CRC 300658252
