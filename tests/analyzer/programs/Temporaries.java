// Wraps two numbers in an object that goes nowhere. Repaired, it uses the numbers.
public class Temporaries {
    record Point(int x, int y) {}

    static int sum(int x, int y) {
        Point point = new Point(x, y); // the fault
        return point.x + point.y;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 100_000; i++) total += args.length > 0 ? i + i : sum(i, i);
        System.out.println(total);
    }
}
