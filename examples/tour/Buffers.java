/** Allocates many small arrays, and now and then a large one. */
public class Buffers {
    public static void main(String[] args) {
        for (int i = 1; i <= 100_000; i++) {
            Inside.garbage = i % 1000 == 0 ? new double[50_000] : new double[10];
        }
    }
}
