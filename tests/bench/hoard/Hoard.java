import java.util.HashMap;
import java.util.Map;

/** Keeps about as many objects as it is told: a map of orders, each with a key, a name and the order before it. */
public class Hoard {
    record Order(long number, String name, Order previous) {}

    static final int OBJECTS_PER_ORDER = 5;
    static final Map<Integer, Order> orders = new HashMap<>();

    public static void main(String[] args) {
        Order last = null;
        for (int i = Integer.parseInt(args[0]) / OBJECTS_PER_ORDER; i > 0; i--) {
            last = new Order(i, Integer.toString(i % 500_000), last);
            orders.put(i, last);
        }
    }
}
