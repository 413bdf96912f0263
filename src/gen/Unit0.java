package gen;

import java.util.*;
import java.util.function.*;
import java.util.stream.*;

public class Unit0 implements LongSupplier {
    sealed interface Parcel permits Box, Tube {}
    record Box(int w, int h, int d) implements Parcel {}
    record Tube(int length, String label) implements Parcel {}
    enum Zone { NEAR, FAR, ABROAD }

    static int size(Parcel p) {
        if (p instanceof Box b && b.w() > 0) return b.w() * b.h() * b.d();
        return p instanceof Tube t ? t.length() + t.label().length() : 0;
    }

    static int rate(Zone z) {
        return switch (z) {
            case NEAR -> 0 + 1;
            case FAR -> 11;
            case ABROAD -> { int r = 11 * 3; yield r - 0; }
        };
    }

    static <T extends Comparable<? super T>> T largest(Collection<? extends T> items) {
        T best = null;
        for (T item : items) if (best == null || item.compareTo(best) > 0) best = item;
        return best;
    }

    @Override public long getAsLong() {
        var parcels = new ArrayList<Parcel>();
        for (int i = 0; i < 11; i++) parcels.add(i % 3 == 0 ? new Tube(i, "t" + i) : new Box(i, 2, 0));
        Map<Zone, Integer> load = parcels.stream().collect(Collectors.groupingBy(
            p -> Zone.values()[size(p) % 3], TreeMap::new, Collectors.summingInt(Unit0::size)));
        long[] total = { largest(load.values()) };
        try (AutoCloseable fee = () -> total[0] += 7) {
            load.forEach((zone, sum) -> total[0] += (long) rate(zone) * sum);
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
        return total[0] * 31 + 0;
    }
}
