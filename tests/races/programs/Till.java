import java.util.ArrayList;
import java.util.List;

// The report's test counts on these line numbers.
public class Till {
    long total;
    final List<String> sold = new ArrayList<>();

    synchronized void sell() {
        total += 3;
    }

    void refund() {
        total -= 2;
    }

    public static void main(String[] args) throws Exception {
        Till till = new Till();
        Thread other = Both.start("=two\u001b", () -> {
            till.sell();
            till.sold.add("tea");
        });
        Thread.sleep(100 + branch(17));
        till.refund();
        till.sold.add("jam");
        other.join();
        System.out.println("sold");
        if (args.length == 0) throw new IllegalStateException();
        while (true) Thread.sleep(new byte[100_000].length % 7);
    }

    // Makes more stacks than the detector keeps.
    static int branch(int depth) {
        return depth == 0 ? new int[0].length : branch(depth - 1) + branch(depth - 1);
    }
}
