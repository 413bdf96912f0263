import java.util.Arrays;

/** Prints what a header shows of an object's lock, hash and age, and where the elements of arrays lie. */
public class Headers {
    static void show(String moment, Object object, int hash) {
        long mark = Probe.markWord(object);
        int shift = 0;
        while (shift < 32 && (hash == 0 || (mark >>> shift & Integer.MAX_VALUE) != hash)) shift++;
        System.out.println(moment + ": lock bits " + (mark & 3) + ", hash " + (shift < 32 ? "at " + shift : "not shown"));
    }

    public static void main(String[] args) {
        Object object = new Object(), hashedFirst = new Object();
        show("new", object, 0);
        synchronized (object) {
            show("held", object, 0);
            show("hashed while held", object, object.hashCode());
        }
        int hash = hashedFirst.hashCode();
        show("hashed", hashedFirst, hash);
        synchronized (hashedFirst) {
            System.gc();
            show("held through a collection", hashedFirst, hash);
        }
        show("released", hashedFirst, hash);

        for (Class<?> type : new Class<?>[] {byte[].class, char[].class, int[].class, double[].class, Object[].class}) {
            System.out.println(type.getSimpleName() + " from " + Probe.UNSAFE.arrayBaseOffset(type));
        }
        long[] longs = new long[4];
        Arrays.fill(longs, 1, 4, 7);
        java.lang.reflect.Array.setLong(longs, 0, -1);
        System.arraycopy(longs, 0, longs, 2, 1);
        System.out.println(Arrays.toString(longs) + " " + Arrays.mismatch(longs, new long[] {-1, 7, -1, 8}));
    }
}
