import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;

// Values of many kinds, and stores that no bytecode of the program makes.
public class Shelf {
    enum Size { SMALL, LARGE }

    record Pair(String left, int right) {}

    static final AtomicInteger visits = new AtomicInteger();
    static int changed;

    class Box {
        int weigh(int tare) {
            return load - tare; // in an inner class
        }
    }

    int load = 7;

    static int change() { return ++changed; }

    static int spin() {
        for (;;) changed++;
    }

    public static void main(String[] args) {
        List<Object> list = new ArrayList<>(Arrays.asList(1, "two", null, Size.LARGE, 2.0, 'c'));
        Map<String, List<Integer>> map = new TreeMap<>(Map.of("b", List.of(1), "a", List.of(2, 3)));
        Set<Long> set = Collections.unmodifiableSet(new LinkedHashSet<>(List.of(5L, 4L)));
        Deque<Integer> deque = new ArrayDeque<>(List.of(2, 3));
        deque.addFirst(1);
        Map<Integer, String> concurrent = new ConcurrentHashMap<>(Map.of(1, "one"));
        String text = "tab\t\u001b[2J \"é世🌍\"";
        Pair pair = new Pair("l", 1);
        int[] source = {4, 5, 6}, target = new int[3];
        target[1] = 9; // stores
        System.arraycopy(source, 0, target, 0, 3); // copies
        visits.incrementAndGet(); // counts
        System.out.println("filled");
        System.out.println(new Shelf().new Box().weigh(2) + change());
    }
}
