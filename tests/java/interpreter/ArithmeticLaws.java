import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Random;

/** The integer and conversion bytecodes, on seeded operands, against exact arithmetic. */
public class ArithmeticLaws {
    static final Random RANDOM = new Random(20);
    static int checked;

    /** Mostly near a power of two, where carries and signs change. */
    static long operand() {
        long near = (1L << RANDOM.nextInt(64)) + RANDOM.nextInt(3) - 1;
        return switch (RANDOM.nextInt(3)) { case 0 -> near; case 1 -> -near; default -> RANDOM.nextLong(); };
    }

    static void same(String law, long actual, long exact, Object a, Object b) {
        checked++;
        if (actual != exact) System.out.println(law + " of " + a + " and " + b + " is " + actual + ", not " + exact);
    }

    static void longs(long a, long b) {
        BigInteger x = BigInteger.valueOf(a), y = BigInteger.valueOf(b);
        same("ladd", a + b, x.add(y).longValue(), x, y);
        same("lsub", a - b, x.subtract(y).longValue(), x, y);
        same("lmul", a * b, x.multiply(y).longValue(), x, y);
        same("lshl", a << b, x.shiftLeft((int) b & 63).longValue(), x, y);
        same("lshr", a >> b, x.shiftRight((int) b & 63).longValue(), x, y);
        same("lushr", a >>> b, x.mod(BigInteger.TWO.pow(64)).shiftRight((int) b & 63).longValue(), x, y);
        same("lcmp", a < b ? -1 : a > b ? 1 : 0, x.compareTo(y), x, y);
        same("l2d", Double.doubleToLongBits(a), Double.doubleToLongBits(x.doubleValue()), x, y);
        same("l2f", Float.floatToIntBits(a), Float.floatToIntBits(x.floatValue()), x, y);
        if (b == 0) return;
        same("ldiv", a / b, x.divide(y).longValue(), x, y);
        same("lrem", a % b, x.remainder(y).longValue(), x, y);
    }

    static void ints(int a, int b) {
        BigInteger x = BigInteger.valueOf(a), y = BigInteger.valueOf(b);
        same("iadd", a + b, x.add(y).intValue(), x, y);
        same("imul", a * b, x.multiply(y).intValue(), x, y);
        same("ineg", -a, x.negate().intValue(), x, y);
        same("ishl", a << b, x.shiftLeft(b & 31).intValue(), x, y);
        same("iushr", a >>> b, x.mod(BigInteger.TWO.pow(32)).shiftRight(b & 31).intValue(), x, y);
        same("i2b", (byte) a, Math.floorMod(a + 128L, 256L) - 128, x, y);
        same("i2c", (char) a, Math.floorMod(a, 65536), x, y);
        same("i2s", (short) a, Math.floorMod(a + 32768L, 65536L) - 32768, x, y);
        if (b == 0) return;
        same("idiv", a / b, x.divide(y).intValue(), x, y);
        same("irem", a % b, x.remainder(y).intValue(), x, y);
    }

    static long clamped(double value, long low, long high) {
        return new BigDecimal(value).toBigInteger().max(BigInteger.valueOf(low)).min(BigInteger.valueOf(high)).longValue();
    }

    static void reals(double d) {
        same("d2i", (int) d, clamped(d, Integer.MIN_VALUE, Integer.MAX_VALUE), d, "");
        same("d2l", (long) d, clamped(d, Long.MIN_VALUE, Long.MAX_VALUE), d, "");
        same("f2i", (int) (float) d, clamped((float) d, Integer.MIN_VALUE, Integer.MAX_VALUE), d, "");
        same("f2l", (long) (float) d, clamped((float) d, Long.MIN_VALUE, Long.MAX_VALUE), d, "");
    }

    public static void main(String[] args) {
        for (int i = 0; i < 1_500; i++) {
            long a = operand(), b = operand();
            longs(a, b);
            ints((int) a, (int) b);
            reals(a * (RANDOM.nextBoolean() ? 1.0 : 3 * RANDOM.nextDouble()));
        }
        longs(Long.MIN_VALUE, -1);
        ints(Integer.MIN_VALUE, -1);
        double nan = Double.NaN, infinite = Double.POSITIVE_INFINITY;
        System.out.println((int) nan + " " + (long) (float) nan + " " + (int) infinite + " " + (long) -infinite);
        System.out.println(checked + " results checked");
    }
}

//> 0 0 2147483647 -9223372036854775808
//> 37143 results checked
