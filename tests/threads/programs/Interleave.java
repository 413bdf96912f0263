/** Prints the order in which three busy threads got on with their work, and an identity hash from each. */
public class Interleave {
    public static void main(String[] args) throws InterruptedException {
        StringBuffer order = new StringBuffer();
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) {
            char letter = (char) ('a' + i);
            threads[i] = new Thread(() -> {
                for (int round = 0; round < 20; round++) {
                    for (int work = 0; work < 3000; work++) Math.abs(work);
                    order.append(letter);
                }
                order.append(new Object().hashCode());
            });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(order);
    }
}
