// Sends malformed packets, and then commands of the right length with random contents. Each must get a reply.
import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.util.Random;

public class Garbled {
    static DataInputStream in;
    static OutputStream out;
    static int lastId;

    // Returns the reply's error.
    static int send(int length, int set, int command, byte[] data) throws IOException {
        out.write(ByteBuffer.allocate(11 + data.length).putInt(length).putInt(++lastId).put((byte) 0).put((byte) set)
            .put((byte) command).put(data).array());
        for (;;) {
            int size = in.readInt(), id = in.readInt(), flags = in.readByte(), error = in.readShort();
            in.skipNBytes(size - 11);
            if (flags != 0 && id == lastId) return error;
        }
    }

    static int send(int set, int command, byte... data) throws IOException { return send(11 + data.length, set, command, data); }

    // Small ids name real objects and classes, and a member's id has its class above its index.
    static byte[] contents(Random random) {
        ByteBuffer data = ByteBuffer.allocate(64);
        for (int ids = random.nextInt(5); ids > 0; ids--)
            data.putLong(random.nextInt(4) > 0 ? random.nextInt(random.nextBoolean() ? 400 : 12000) : random.nextInt(400) << 16 | random.nextInt(4));
        for (int ints = random.nextInt(3); ints > 0; ints--) data.putInt(random.nextInt(4) - 1);
        return java.util.Arrays.copyOf(data.array(), data.position());
    }

    public static void main(String[] args) throws IOException {
        InetAddress loopback = InetAddress.getByName("127.0.0.1");
        int port = Integer.parseInt(args[0]);
        try (Socket stranger = new Socket(loopback, port)) {
            stranger.getOutputStream().write("GET / HTTP/1.0\r\n\r\n".getBytes());
        }
        Socket socket = new Socket(loopback, port);
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = socket.getOutputStream();
        out.write("JDWP-Handshake".getBytes());
        in.skipNBytes(14);
        System.out.println("unknown " + send(77, 1) + ", short " + send(2, 1, new byte[3]) + ", long " + send(1, 1, new byte[1])
            + ", under its header " + send(3, 1, 1, new byte[0]) + ", string " + send(1, 2, new byte[] {127, 0, 0, 0, 'x'})
            + ", event " + send(15, 1, new byte[] {55, 0, 0, 0, 0, 0}) + ", no object " + send(9, 1, new byte[8]));
        Random random = new Random(1);
        int answered = 0;
        for (int i = 0; i < Integer.parseInt(args[1]); i++) {
            int set = 2 + random.nextInt(17), command = 1 + random.nextInt(random.nextBoolean() ? 4 : 19);
            if (set == 11 && command == 3 || set == 16 && command == 4) continue; // these would let it run
            if (send(set, command, contents(random)) == 0) answered++;
        }
        System.out.println("answered some: " + (answered > 100) + ", version " + send(1, 1) + ", huge " + send(-1, 1, 1, new byte[0]));
    }
}
