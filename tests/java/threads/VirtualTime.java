// Time jumps when every thread sleeps, all clocks agree, and sleepers wake in order of deadline.
// flags: --clock virtual --start-time 2020-02-28T00:00:00Z
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

public class VirtualTime {
    public static void main(String[] args) throws Exception {
        long nanos = System.nanoTime(), millis = System.currentTimeMillis();
        TimeUnit.DAYS.sleep(3653);
        System.out.println((System.nanoTime() - nanos) / 1_000_000_000 + " " + (System.currentTimeMillis() - millis) / 1000);
        System.out.println(Instant.now().truncatedTo(ChronoUnit.SECONDS));

        List<Integer> woken = new ArrayList<>();
        List<Thread> sleepers = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            int hours = i * 7 % 20 + 1;
            sleepers.add(Threads.start("sleeper", () -> {
                try {
                    TimeUnit.HOURS.sleep(hours);
                    woken.add(hours);
                } catch (InterruptedException cancelled) {
                    // It leaves a gap in the list.
                }
            }));
        }
        Thread.sleep(1000);
        for (int i = 0; i < 20; i += 4) sleepers.get(i).interrupt();
        for (Thread sleeper : sleepers) sleeper.join();
        System.out.println(woken);
    }
}

//> 315619200 315619200
//> 2030-02-28T00:00:00Z
//> [2, 3, 4, 6, 7, 8, 10, 11, 12, 14, 15, 16, 18, 19, 20]
