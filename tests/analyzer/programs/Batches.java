// Holds each batch of rows until it is complete: longer than eden lasts. Repaired, its batches are small.
public class Batches {
    static byte[][] batch;

    public static void main(String[] args) {
        int batchSize = args.length > 0 ? 100 : 3000;
        for (int done = 0; done < 30_000; done += batchSize) {
            batch = new byte[batchSize][];
            for (int i = 0; i < batchSize; i++) {
                batch[i] = new byte[1000]; // the fault
            }
        }
    }
}
