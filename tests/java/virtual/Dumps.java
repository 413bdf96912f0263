// A virtual thread shows in a dump of threads, but not to ThreadMXBean.
// java: 21 25
import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;

public class Dumps {
    static void rest(CountDownLatch gate) throws InterruptedException {
        synchronized (Dumps.class) {
            gate.await();
        }
    }

    public static void main(String[] args) throws Exception {
        CountDownLatch gate = new CountDownLatch(1);
        Thread resting = Virtual.await(Virtual.start("resting", () -> rest(gate)), Thread.State.WAITING);
        Path file = Path.of("threads.txt").toAbsolutePath();
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
            .dumpThreads(file.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
        Files.readAllLines(file).stream().dropWhile(line -> !line.contains("\"resting\"")).takeWhile(line -> !line.isEmpty())
            .filter(line -> line.matches(".*(resting|Dumps.rest|- ).*"))
            .forEach(line -> System.out.println(line.strip().replaceAll("#\\d+ |@\\w+| \\d{4}-.*", "")));
        Files.delete(file);

        var bean = ManagementFactory.getThreadMXBean();
        System.out.println("known to the bean: " + (bean.getThreadInfo(resting.threadId()) != null) + " "
            + Arrays.stream(bean.getAllThreadIds()).anyMatch(id -> id == resting.threadId()));
        gate.countDown();
        Virtual.start("walking", () -> System.out.println("from " + StackWalker.getInstance()
            .walk(frames -> frames.map(frame -> frame.getClassName()).toList()))).join();
    }
}

//21> "resting" virtual
//21> Dumps.rest(Dumps.java:13)
//21> known to the bean: false false
//21> from [Dumps, Virtual, java.lang.VirtualThread]
//25> "resting" virtual WAITING
//25> - parking to wait for <java.util.concurrent.CountDownLatch$Sync>
//25> at Dumps.rest(Dumps.java:13)
//25> - locked <java.lang.Class>
//25> known to the bean: false false
//25> from [Dumps, Virtual, java.lang.VirtualThread]
