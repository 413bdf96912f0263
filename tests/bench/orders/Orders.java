import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

// Takes orders for args[0] seconds. It makes much garbage, and keeps changing a live set of some tens of megabytes.
public class Orders {
    record Line(String product, int count, long cents) {}

    static class Customer {
        final ArrayDeque<List<Line>> recent = new ArrayDeque<>();
        long spent;
    }

    static final Map<String, Customer> customers = new HashMap<>();
    static final Random random = new Random(1);

    static void takeOrder() {
        Customer customer = customers.computeIfAbsent("customer " + random.nextInt(30_000), name -> new Customer());
        List<Line> lines = new ArrayList<>();
        for (int left = 1 + random.nextInt(5); left > 0; left--)
            lines.add(new Line("product " + random.nextInt(1000), left, random.nextInt(10_000)));
        customer.spent += lines.stream().mapToLong(line -> line.count() * line.cents()).sum();
        if (random.nextInt(20) == 0) customer.recent.add(lines);
        if (customer.recent.size() > 4) customer.recent.remove();
    }

    static void report(int rounds) {
        int known = customers.size();
        System.out.println(rounds + " rounds, " + known + " customers");
    }

    public static void main(String[] args) {
        long end = System.currentTimeMillis() + 1000L * Integer.parseInt(args[0]);
        int rounds = 0;
        for (; System.currentTimeMillis() < end; rounds++) {
            for (int i = 0; i < 10_000; i++) takeOrder();
            System.out.println("round " + rounds + " is done");
        }
        report(rounds);
    }
}
