import java.util.ArrayList;
import java.util.List;

// Runs long enough to be compiled and to collect, in two threads, with calls, handlers and values held across them.
public class Hot {
    static long total;

    static int divide(int a, int b) {
        try {
            return a / b;
        } catch (ArithmeticException e) {
            return -1;
        }
    }

    static int mix(int seed, List<int[]> kept) {
        int[] cell = {seed, seed >> 3};
        int low = seed + divide(cell[1], seed % 97);
        if (low % 5 == 0) kept.add(cell);
        if (kept.size() > 50) kept.clear();
        return low;
    }

    static void work(int rounds) {
        List<int[]> kept = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            int mixed = mix(round, kept);
            synchronized (Hot.class) {
                total += mixed; // adds
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        int rounds = Integer.parseInt(args[0]);
        Thread other = new Thread(() -> work(rounds), "other");
        other.start();
        work(rounds);
        other.join();
        System.out.println(total);
    }
}
