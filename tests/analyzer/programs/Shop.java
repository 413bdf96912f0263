import java.util.ArrayList;
import java.util.List;

// A little of everything, in known amounts: 1000 orders that stay, 50000 receipts that do not, and 300 labels that a
// second thread makes. Its argument, if any, is that thread's name.
public class Shop {
    static class Entry {
        byte flag;
    }

    static final class Order extends Entry {
        long amount;
        Object note;
    }

    static final class Receipt {
        long amount;
    }

    static final class Label {}

    static final List<Order> orders = new ArrayList<>();

    static Receipt print() {
        return new Receipt();
    }

    static void label() {
        for (int i = 0; i < 300; i++) {
            synchronized (orders.get(0)) {
                orders.get(0).note = new Label();
            }
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 1000; i++) orders.add(new Order());
        for (int i = 0; i < 50_000; i++) print();
        Thread clerk = new Thread(Shop::label, args.length > 0 ? args[0] : "clerk");
        clerk.start();
        clerk.join();
        System.gc();
    }
}
