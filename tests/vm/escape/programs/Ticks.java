/** Prints the virtual time that a loop takes. */
public class Ticks {
    static class Counter {
        int value;

        synchronized void add(int times) {
            for (int i = 0; i < times; i++) value++;
        }
    }

    static int step(int i) {
        Counter counter = new Counter();
        counter.add(i % 3);
        return counter.value;
    }

    public static void main(String[] args) {
        long start = System.nanoTime();
        for (int i = 0; i < 5000; i++) step(i);
        System.out.println(System.nanoTime() - start);
    }
}
