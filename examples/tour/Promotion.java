/** Sends one object down each way into the old generation. For -Xmx60m -Xmn20m. */
public class Promotion {
    static class Flushed {}

    static class Aged {}

    static Object flushed, aged, tooLargeForSurvivor, tooLargeForEden;

    public static void main(String[] args) {
        flushed = new Flushed();
        System.gc();
        aged = new Aged();
        tooLargeForSurvivor = new long[400_000];
        tooLargeForEden = new long[2_200_000];
        for (int i = 0; i < 3; i++) Inside.fillEden();
    }
}
