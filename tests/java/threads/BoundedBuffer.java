// Monitors exclude and lose no notification under every schedule, while collections move the lock and its holders.
// flags: --seed 1
// flags 17: -XX:+SwitchEveryTick -XX:+UseBiasedLocking -Xmn512k -XX:+VerifyHeap
// flags 25: -XX:+SwitchEveryTick -XX:+UseCompactObjectHeaders -Xmn512k -XX:+VerifyHeap
// flags: --schedule random --seed 2
// flags: --schedule pct --seed 3
// flags: --schedule starve --seed 4
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

public class BoundedBuffer {
    private final ArrayDeque<int[]> items = new ArrayDeque<>();
    private long total;

    synchronized void put(int value) throws InterruptedException {
        while (items.size() == 2) wait();
        int[] item = new int[500];
        item[0] = value;
        items.add(item);
        notifyAll();
    }

    synchronized void take() throws InterruptedException {
        synchronized (this) {
            while (items.isEmpty()) wait(1);
        }
        total += items.remove()[0];
        notifyAll();
    }

    public static void main(String[] args) throws Exception {
        BoundedBuffer buffer = new BoundedBuffer();
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            threads.add(Threads.start("producer", () -> { for (int n = 1; n <= 200; n++) buffer.put(n); }));
            threads.add(Threads.start("consumer", () -> { for (int n = 1; n <= 200; n++) buffer.take(); }));
        }
        for (Thread thread : threads) thread.join();
        System.out.println(buffer.total);
    }
}

//> 60300
