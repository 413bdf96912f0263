// flags:
// Hot code on the values at the edges, and with more of them alive than there are registers.
public class HotArithmetic {
    static final int[] INTS = {0, 1, -1, 2, 7, -7, 31, 32, 255, 65536, 1 << 30, Integer.MAX_VALUE, Integer.MIN_VALUE};
    static final long[] LONGS = {0, 1, -1, 63, 64, 1L << 31, -1L << 32, 0x123456789abcdefL, Long.MAX_VALUE, Long.MIN_VALUE};
    static final double[] DOUBLES = {0, -0.0, 1.5, -2.5, 3e9, -3e9, 1e19, 1e300, Double.MIN_VALUE, Double.NaN,
        Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};

    static long hash;

    static void mix(long value) { hash = hash * 1_000_003 + value; }
    static void mixReal(double value) { mix(Double.doubleToLongBits(value)); }

    static void ints(int x, int y) {
        mix(x / 2); mix(x / 3); mix(x / 7); mix(x % 10); mix(x / 65536); mix(x % 1_000_003); mix(x / Integer.MAX_VALUE);
        mix(x / -3); mix(x % Integer.MIN_VALUE); mix(x * 8); mix(x * Integer.MIN_VALUE); mix(-x); mix(5 - x);
        if (y != 0) { mix(x / y); mix(x % y); mix(100 / y); }
        mix(x << y); mix(x >> y); mix(x >>> y); mix(x >>> 33); mix(1 << y); mix(y - x);
        mix((byte) x); mix((char) x); mix((short) x); mixReal((float) x); mixReal(x);
        mix(Integer.bitCount(x)); mix(Integer.numberOfLeadingZeros(x)); mix(Integer.numberOfTrailingZeros(x));
        mix(switch (x) { case -1 -> 3; case 0 -> 4; case 1 -> 5; case 2 -> 3; case 3 -> 9; default -> 6; });
        mix(switch (y) { case Integer.MIN_VALUE -> 1; case -7 -> 2; case 31 -> 3; case 255 -> 4; case 65536 -> 5; default -> 0; });
    }

    static void longs(long x, long y) {
        if (y != 0) { mix(x / y); mix(x % y); }
        mix(x / 10); mix(x % 0x100000001L); mix(x & 0xffffffffL); mix(x | -2); mix(x * 0x100000000L); mix(-x);
        mix(x << y); mix(x >> y); mix(x >>> y); mix((int) x); mixReal((float) x); mixReal(x);
        mix(x < y ? 1 : x == y ? 2 : 3); mix(x > 0x80000000L ? 1 : 0);
        mix(Long.bitCount(x)); mix(Long.numberOfLeadingZeros(x)); mix(Long.numberOfTrailingZeros(x));
    }

    static void reals(double x, double y) {
        float f = (float) x, g = (float) y;
        mixReal(x + y); mixReal(x - y); mixReal(x * y); mixReal(x / y); mixReal(x % y); mixReal(-x); mixReal(Math.sqrt(x));
        mixReal(f + g); mixReal(f - g); mixReal(f * g); mixReal(f / g); mixReal(f % g); mixReal(-f);
        mix((int) x); mix((long) x); mix((int) f); mix((long) f);
        mix((x < y ? 1 : 0) | (x <= y ? 2 : 0) | (x > y ? 4 : 0) | (x >= y ? 8 : 0) | (x == y ? 16 : 0) | (x != y ? 32 : 0));
        mix((f < g ? 1 : 0) | (!(f <= g) ? 2 : 0) | (f > g ? 4 : 0) | (!(f >= g) ? 8 : 0) | (f == g ? 16 : 0));
    }

    // Each turn moves every variable to the next, in circles.
    static void crowded(int turns, byte[] bytes) {
        long a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, i = 9, j = 10, k = 11, l = 12, m = 13, n = 14;
        double p = 1, q = 2, r = 3;
        for (int turn = 0; turn < turns; turn++) {
            long first = a;
            a = b; b = c; c = d; d = e; e = f; f = g; g = first;
            first = h;
            h = i ^ a; i = j - b; j = k >>> c; k = l * d; l = m / (e | 1); m = n + bytes[(int) f & 15]; n = first + turn;
            bytes[(int) h & 15] = (byte) i;
            double real = p;
            p = q; q = r % 1000; r = real + (int) j;
        }
        mix(a + 2 * b + 3 * c + 4 * d + 5 * e + 6 * f + 7 * g + h + i + j + k + l + m + n);
        mixReal(p + 2 * q + 3 * r);
    }

    public static void main(String[] args) {
        for (int round = 0; round < 40; round++) for (int x : INTS) for (int y : INTS) ints(x, y);
        System.out.println(hash);
        for (int round = 0; round < 40; round++) for (long x : LONGS) for (long y : LONGS) longs(x, y);
        System.out.println(hash);
        for (int round = 0; round < 40; round++) for (double x : DOUBLES) for (double y : DOUBLES) reals(x, y);
        System.out.println(hash);
        for (int round = 0; round < 4; round++) crowded(20_001, new byte[16]);
        System.out.println(hash);
    }
}

//> -1999521788696088112
//> 3262533855433442016
//> -8219902057744623840
//> 6841691800555300964
