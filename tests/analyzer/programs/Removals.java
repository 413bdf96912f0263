import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

// HotSpot's compiler removes what the methods named gone* allocate, and not what those named kept* do.
public class Removals {
    record Pair(int a, int b) {
        Pair swapped() { return new Pair(b, a); }
    }

    interface Measure {
        int of(Pair pair);
    }

    static class Sum implements Measure {
        public int of(Pair pair) { return pair.a + pair.b; }
    }

    static List<Integer> numbers = new ArrayList<>(List.of(1, 2, 3));
    static Measure measure = new Sum();
    static Object sink;

    static Pair pair(int i) { return new Pair(i, 1); }
    static Optional<String> find(String name) { return Optional.of(name); }
    static int first(int... values) { return values[0] + values[1]; }
    static long twice(Long value) { return 2 * value; }

    static int goneReturned(int i) { return pair(i).swapped().a; }
    static int goneThroughInterface(int i) { return measure.of(new Pair(i, 2)); }
    static int goneOptional() { return find("a").get().length(); }
    static int goneVarargs(int i) { return first(i, 2); }
    static long goneBox(long i) { return twice(i + 1000); }

    static int goneIterator() {
        int sum = 0;
        for (int number : numbers) sum += number;
        return sum;
    }

    static int goneButForAnError(int i) {
        Pair pair = new Pair(i, 3);
        if (i < 0) throw new IllegalStateException(pair.toString());
        return pair.a;
    }

    static int keptInAField(int i) { return (sink = pair(i)) == null ? 0 : 1; }

    static int keptOfUnknownLength(int i) {
        int[] counts = new int[2 + i % 3];
        counts[i % 2]++;
        return counts[i % 3];
    }

    static int keptNowAndThen(int i) {
        Pair pair = new Pair(i, 4);
        if (i % 100 == 0) sink = pair;
        return pair.a;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 50_000; i++) {
            total += goneReturned(i) + goneThroughInterface(i) + goneOptional() + goneVarargs(i) + goneBox(i);
            total += goneIterator() + goneButForAnError(i);
            total += keptInAField(i) + keptOfUnknownLength(i) + keptNowAndThen(i);
        }
        System.out.println(total);
    }
}
