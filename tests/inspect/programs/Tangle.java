import java.util.Random;

/** A random graph under two statics. */
public class Tangle {
    Tangle left, right;
    static Tangle first, second;

    static void build() {
        Random random = new Random(3);
        Tangle[] all = new Tangle[120];
        for (int i = 0; i < all.length; i++) all[i] = new Tangle();
        for (int i = 0; i < all.length; i++) {
            all[i].left = all[Math.min(all.length - 1, i + 1 + random.nextInt(2))];
            if (random.nextBoolean()) all[i].right = all[Math.floorMod(i - 6 + random.nextInt(12), all.length)];
        }
        first = all[0];
        second = all[70];
    }

    public static void main(String[] args) {
        build();
    }
}
