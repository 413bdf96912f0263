import java.util.ArrayList;
import java.util.List;

// Starts one short thread after another. Every thousandth leaves an object behind.
public class ShortThreads {
    static class Kept {}

    static class Dropped {}

    static final List<Kept> kept = new ArrayList<>();
    static volatile Object latest;

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < Integer.parseInt(args[0]); i++) {
            int number = i;
            Thread thread = new Thread(() -> work(number), "worker-" + i);
            thread.start();
            thread.join();
        }
    }

    static synchronized void work(int number) {
        latest = new ArrayList<>(List.of(new Dropped(), new StringBuilder().append(number).toString()));
        if (number % 1000 == 0) kept.add(new Kept());
    }
}
