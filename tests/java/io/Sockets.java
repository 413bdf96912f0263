// flags:
// flags: -Djava.net.preferIPv4Stack=true -XX:CollectEvery=500
import java.io.*;
import java.net.*;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.util.Collections;
import jdk.net.ExtendedSocketOptions;

public class Sockets {
    static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();
    static final InetSocketAddress ANY_PORT = new InetSocketAddress(LOOPBACK, 0);

    public static void main(String[] args) throws Exception {
        names();
        streams();
        selecting();
        datagrams();
        unixSockets();
    }

    static void names() throws Exception {
        Show.value("localhost", () -> InetAddress.getByName("localhost"));
        NetworkInterface loopback = NetworkInterface.getByInetAddress(LOOPBACK);
        Show.value("interface", () -> loopback.getName() + " " + loopback.isUp() + " " + loopback.isLoopback() + " " + loopback.getHardwareAddress());
        Show.value("prefix", () -> loopback.getInterfaceAddresses().stream().filter(a -> a.getAddress().equals(LOOPBACK)).toList());
        Show.value("listed", () -> Collections.list(NetworkInterface.getNetworkInterfaces()).contains(loopback) + " " + loopback.equals(NetworkInterface.getByIndex(loopback.getIndex())) + " " + NetworkInterface.getByName("none"));
    }

    static void streams() throws Exception {
        ServerSocket server = new ServerSocket(0, 5, LOOPBACK);
        Show.value("in use", () -> new ServerSocket(server.getLocalPort(), 5, LOOPBACK));
        try (Socket deaf = new Socket()) {
            deaf.bind(ANY_PORT);
            Show.value("refused", () -> new Socket(LOOPBACK, deaf.getLocalPort()));
        }
        Socket client = new Socket(LOOPBACK, server.getLocalPort()), served = server.accept();
        Show.value("ends", () -> served.getRemoteSocketAddress().equals(client.getLocalSocketAddress()) + " " + served.getInetAddress());
        client.setTcpNoDelay(true);
        client.setSendBufferSize(8192);
        client.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 99);
        Show.value("options", () -> client.getTcpNoDelay() + " " + client.getSendBufferSize() + " " + client.getSoLinger() + " " + client.getOption(ExtendedSocketOptions.TCP_KEEPIDLE));

        Thread writer = new Thread(() -> {
            try {
                served.getOutputStream().write(new byte[5 << 20]);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        writer.start();
        Show.value("large", () -> client.getInputStream().readNBytes(5 << 20).length);
        client.setSoTimeout(20);
        Show.value("silent", () -> client.getInputStream().read());
        client.setSoTimeout(0);
        served.setSoLinger(true, 0);
        Show.released("reset", () -> client.getInputStream().read(), reader -> served::close);
        Show.released("closed in accept", server::accept, acceptor -> server::close);
    }

    static void selecting() throws Exception {
        Selector selector = Selector.open();
        ServerSocketChannel server = ServerSocketChannel.open().bind(ANY_PORT);
        server.configureBlocking(false).register(selector, SelectionKey.OP_ACCEPT);
        Show.value("nothing yet", () -> server.accept() + " " + selector.selectNow() + " " + selector.select(10));
        Show.released("woken", selector::select, thread -> selector::wakeup);

        AsynchronousSocketChannel client = AsynchronousSocketChannel.open();
        client.connect(server.getLocalAddress()).get();
        Show.value("selected", selector::select);
        SocketChannel served = server.accept();
        var reading = client.read(ByteBuffer.allocate(10));
        served.write(new ByteBuffer[] {ByteBuffer.allocate(2), ByteBuffer.allocate(3)});
        Show.value("asynchronous", reading::get);
        client.shutdownOutput();
        Show.value("shut down", () -> served.read(ByteBuffer.allocate(1)));
        Show.value("inherited", System::inheritedChannel);
    }

    static void datagrams() throws Exception {
        DatagramSocket one = new DatagramSocket(ANY_PORT), two = new DatagramSocket(ANY_PORT);
        one.send(new DatagramPacket("too long".getBytes(), 8, two.getLocalSocketAddress()));
        DatagramPacket packet = new DatagramPacket(new byte[3], 3);
        two.receive(packet);
        Show.value("datagram", () -> new String(packet.getData()) + " " + packet.getSocketAddress().equals(one.getLocalSocketAddress()));
        DatagramChannel channel = DatagramChannel.open().bind(ANY_PORT).connect(two.getLocalSocketAddress());
        channel.write(new ByteBuffer[] {ByteBuffer.wrap(new byte[] {'a'}), ByteBuffer.wrap(new byte[] {'b', 'c'})});
        two.receive(packet);
        Show.value("gathered", () -> new String(packet.getData()) + " " + channel.disconnect().isConnected());
        Show.released("closed in receive", () -> two.receive(packet), thread -> two::close);
    }

    static void unixSockets() throws Exception {
        UnixDomainSocketAddress address = UnixDomainSocketAddress.of("socket");
        ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address);
        SocketChannel client = SocketChannel.open(address), served = server.accept();
        client.write(ByteBuffer.allocate(4));
        Show.value("unix", () -> served.getLocalAddress() + " " + served.read(ByteBuffer.allocate(9)));
        Show.value("peer", () -> served.getOption(ExtendedSocketOptions.SO_PEERCRED).user().equals(java.nio.file.Files.getOwner(address.getPath())));
        Show.value("long path", () -> SocketChannel.open(UnixDomainSocketAddress.of("x".repeat(200))));
    }
}

//> localhost: localhost/127.0.0.1
//> interface: lo true true null
//> prefix: [/127.0.0.1/8 [null]]
//> listed: true true null
//> in use: java.net.BindException: Address already in use
//> refused: java.net.ConnectException: Connection refused
//> ends: true /127.0.0.1
//> options: true 8192 -1 99
//> large: 5242880
//> silent: java.net.SocketTimeoutException: Read timed out
//> reset: java.net.SocketException: Connection reset
//> closed in accept: java.net.SocketException: Socket closed
//> nothing yet: null 0 0
//> woken: done
//> selected: 1
//> asynchronous: 5
//> shut down: -1
//> inherited: null
//> datagram: too true
//> gathered: abc false
//> closed in receive: java.net.SocketException: Socket closed
//> unix: socket 4
//> peer: true
//> long path: java.net.SocketException: Unix domain path too long
