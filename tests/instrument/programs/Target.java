import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.*;
import java.util.concurrent.Callable;

/** Target THEN COMMAND...: starts the command on Client, which attaches to this process. With "hang", it is its own client. */
public class Target {
    public static void main(String[] args) throws Exception {
        String pid = Long.toString(ProcessHandle.current().pid());
        if (args[0].equals("hang")) {
            Client.main(new String[] {pid});
            Thread.currentThread().join();
        }
        ProcessBuilder client = new ProcessBuilder(Arrays.copyOfRange(args, 1, args.length));
        client.command().addAll(List.of("-cp", System.getProperty("java.class.path"), "Client", pid));
        Process process = client.redirectErrorStream(true).start();
        System.out.print(new String(process.getInputStream().readAllBytes()).replaceAll("(?m)^tenure: .*\n", ""));
        process.waitFor();
        Files.writeString(Path.of("pid"), pid);
        if (args[0].equals("garble")) garble(Path.of("/tmp/.java_pid" + pid));
    }

    static void garble(Path socket) throws IOException {
        System.out.println(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket)));
        for (String request : List.of("2\0", "1\0load\0", "1\0load\0jdwp\0false\0\0", "1\0jcmd\0GC.run\0\0\0")) {
            try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
                Channels.newOutputStream(channel).write(request.getBytes());
                channel.shutdownOutput();
                System.out.println("[" + new String(Channels.newInputStream(channel).readAllBytes()).replace('\n', ' ') + "]");
            }
        }
    }
}

class Client {
    static void show(Callable<Object> request) {
        try {
            System.out.println(request.call());
        } catch (Exception e) {
            System.out.println(e);
        }
    }

    public static void main(String[] args) throws Exception {
        VirtualMachine target = VirtualMachine.attach(args[0]);
        show(() -> target.getSystemProperties().get("colour"));
        show(() -> target.getAgentProperties().getProperty("sun.java.command").split(" ")[0]);
        for (String argument : List.of("agent.jar=a=b", "absent.jar", "agent.jar=fail")) {
            show(() -> {
                target.loadAgent(argument);
                return "loaded";
            });
        }
        target.detach();
    }
}
