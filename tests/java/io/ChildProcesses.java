// flags:
// flags: -XX:CollectEvery=2000
import java.io.*;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.*;
import java.util.*;
import java.util.concurrent.TimeUnit;

public class ChildProcesses {
    static ProcessBuilder shell(String script) { return new ProcessBuilder("sh", "-c", script); }

    static String output(Process process) throws Exception {
        return new String(process.getInputStream().readAllBytes()).trim() + " (" + process.waitFor() + ")";
    }

    public static void main(String[] args) throws Exception {
        Show.value("merged", () -> output(shell("printf out; printf err >&2; exit 3").redirectErrorStream(true).start()));
        try {
            new ProcessBuilder("./missing").start();
        } catch (IOException e) {
            Show.value("missing", () -> e.getMessage().contains("No such file or directory"));
        }
        ProcessBuilder placed = shell("echo $PWD $ONLY").directory(new File("/usr"));
        placed.environment().clear();
        placed.environment().put("ONLY", "a=b");
        Show.value("placed", () -> output(placed.start()));
        Files.writeString(Path.of("script"), "echo no first line $1").toFile().setExecutable(true);
        Show.value("script", () -> output(new ProcessBuilder("./script", "needed").start()));

        Process counter = new ProcessBuilder("wc", "-c").start();
        try (OutputStream in = counter.getOutputStream()) { in.write(new byte[1 << 20]); }
        Show.value("more than a pipe holds", () -> output(counter));
        List<Process> pipeline = ProcessBuilder.startPipeline(List.of(shell("sleep 0.05; echo piped"), shell("tr a-z A-Z")));
        Show.value("pipeline", () -> output(pipeline.get(1)));
        shell("cat").redirectInput(new File("script")).redirectOutput(new File("copy")).start().waitFor();
        Show.value("redirected", () -> Files.readString(Path.of("copy")));
        shell("echo inherited").redirectOutput(Redirect.INHERIT).start().waitFor();

        Process parent = shell("sleep 0.2 & echo $!; wait").start();
        Optional<ProcessHandle> grandchild = ProcessHandle.of(Long.parseLong(parent.inputReader().readLine()));
        Show.value("grandchild alive", () -> grandchild.isPresent() && grandchild.get().onExit().get().isAlive());

        Process sleeper = new ProcessBuilder("cat", "-").start();
        sleeper.getOutputStream().write('x');
        sleeper.getOutputStream().flush();
        sleeper.getInputStream().read();
        ProcessHandle handle = sleeper.toHandle();
        Show.value("still running", () -> sleeper.waitFor(20, TimeUnit.MILLISECONDS) + " " + handle.isAlive());
        Show.value("family", () -> handle.parent().get().equals(ProcessHandle.current()) + " " + ProcessHandle.current().children().anyMatch(handle::equals));
        ProcessHandle.Info info = handle.info();
        Show.value("info", () -> info.command().get().endsWith("/cat") + " " + List.of(info.arguments().get()) + " " + info.commandLine().get().endsWith("/cat -"));
        handle.destroy();
        Show.value("destroyed", () -> sleeper.onExit().get().exitValue() + " " + handle.isAlive());
    }
}

//> merged: outerr (3)
//> missing: true
//> placed: /usr a=b (0)
//> script: no first line needed (0)
//> more than a pipe holds: 1048576 (0)
//> pipeline: PIPED (0)
//> redirected: echo no first line $1
//> inherited
//> grandchild alive: false
//> still running: false true
//> family: true true
//> info: true [-] true
//> destroyed: 143 false
