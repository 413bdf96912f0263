/** Makes two vectors a step, which never leave the loop. Run it with and without -XX:+DoEscapeAnalysis. */
public class ShortLived {
    record Vector(double x, double y) {
        Vector scaled(double factor) {
            return new Vector(x * factor, y * factor);
        }
    }

    public static void main(String[] args) {
        double sum = 0;
        for (int i = 0; i < 5_000_000; i++) {
            Vector half = new Vector(i, 1).scaled(0.5);
            sum += half.x() + half.y();
        }
        System.out.println(sum);
    }
}
