import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A heap whose holders, duplicates and fates are known. */
public class Library {
    static class Item {
        int serial = 1;
    }

    static class Book extends Item {
        long serial;
        double price = 2.5;
        boolean lent = true;
        byte[] pages = new byte[10_000];
        String language = new String("Esperanto".toCharArray());
        List<String> notes = new ArrayList<>(100);
    }

    static final Map<Integer, Book> shelves = new HashMap<>();
    static int opened = 7;
    static Object[] values = {"=1+1\u001b[2J", '\u00e9', 0.1f, -5_000_000_000L, true};
    static WeakReference<Object> weak = new WeakReference<>(new Item());

    static void buy(int serial) {
        Book book = new Book();
        book.serial = serial;
        shelves.put(serial, book);
    }

    public static void main(String[] args) {
        long[] ledger = new long[50_000];
        for (int serial = 1000; serial < 1100; serial++) buy(serial);
        System.out.print("shelves ");
        System.out.println("are full");
        shelves.keySet().removeIf(serial -> serial >= 1010);
        System.out.println("sold");
        if (args.length == 0) return;
        if (args[0].equals("serve")) {
            new Thread(() -> {
                try {
                    Thread.sleep(20);
                } catch (InterruptedException e) {
                    return;
                }
                buy(1);
            }).start();
            return;
        }
        try {
            for (int serial = 2000; ; serial++) buy(serial);
        } catch (OutOfMemoryError e) {
            shelves.clear();
        }
    }
}
