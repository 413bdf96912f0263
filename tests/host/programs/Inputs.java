import java.io.*;
import java.net.*;
import java.nio.channels.FileChannel;
import java.nio.file.*;
import java.security.SecureRandom;
import java.time.ZonedDateTime;

/** Prints something from every kind of input, and changes files. */
public class Inputs {
    public static void main(String[] args) throws Exception {
        System.out.println(ZonedDateTime.now() + " " + new SecureRandom().nextLong() + " " + ProcessHandle.current().pid());
        System.out.println("variable " + System.getenv("SECRET"));
        System.out.println("stdin " + new BufferedReader(new InputStreamReader(System.in)).readLine());
        System.out.println("file " + Files.readString(Path.of("input.txt")).trim());
        System.out.println("mapped " + (char) FileChannel.open(Path.of("input.txt")).map(FileChannel.MapMode.READ_ONLY, 0, 1).get());
        System.out.println("resource " + Object.class.getResourceAsStream("Object.class").readAllBytes().length);
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByName("localhost"));
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort())) {
            client.getOutputStream().write('s');
            System.out.println("socket " + (char) server.accept().getInputStream().read() + " " + client.getLocalPort());
        }
        new ProcessBuilder("sh", "-c", "echo child $$; touch by-child").inheritIO().start().waitFor();
        Files.writeString(Path.of("output.txt"), "written");
        try (PrintStream errors = new PrintStream("/dev/stderr")) { errors.println("by another name"); }
    }
}
