import java.math.BigInteger;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;

// The library methods that Tenure does in C, on random operands in and out of range. Each line digests the results.
public class Intrinsics {
    static final Random RANDOM = new Random(1);

    static String text() {
        String alphabet = RANDOM.nextInt(4) == 0 ? "ab\u0101\u00e9" : "ab\0\u00e9";
        char[] chars = new char[RANDOM.nextInt(RANDOM.nextBoolean() ? 3 : 12)];
        for (int i = 0; i < chars.length; i++) chars[i] = alphabet.charAt(RANDOM.nextInt(4));
        return new String(chars);
    }

    static int index() { return RANDOM.nextInt(12) == 0 ? RANDOM.nextInt() : RANDOM.nextInt(12) - 1; }
    static long bits() { return RANDOM.nextLong() << RANDOM.nextInt(64) >>> RANDOM.nextInt(64); }
    static BigInteger big() { return new BigInteger(1 + RANDOM.nextInt(400), RANDOM); }

    static void digest(String label, Outcome.Action action) throws Throwable {
        long digest = 0;
        for (int i = 0; i < 1000; i++) {
            String result;
            try {
                result = Arrays.deepToString(new Object[] {action.run()});
            } catch (RuntimeException e) {
                result = e.getClass().getName();
            }
            for (int at = 0; at < result.length(); at++) digest = digest * 1_000_003 + result.charAt(at);
        }
        System.out.println(label + " " + digest);
    }

    public static void main(String[] args) throws Throwable {
        digest("charAt", () -> text().charAt(index()));
        digest("identity", () -> List.of(text().hashCode(), text().equals(text()), text().equals(1), text().compareTo(text())));
        digest("search", () -> List.of(text().startsWith(text(), index()), text().indexOf(text()),
            text().indexOf(0xe9 + RANDOM.nextInt(2) * 24, index()), text().lastIndexOf('a', index())));
        digest("append", () -> new StringBuilder(RANDOM.nextInt(9)).append(text()).append((char) RANDOM.nextInt(300)).append(text()).append((String) null));
        digest("getChars", () -> { char[] out = new char[9]; text().getChars(index(), index(), out, index()); return out; });
        digest("coders", () -> new Object[] {text() + text(), text().substring(1), new String(text().getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8),
            StandardCharsets.UTF_8.encode(CharBuffer.wrap(text().toCharArray())).remaining()});
        digest("fill", () -> {
            double[] doubles = new double[9];
            short[] shorts = new short[9];
            float[] floats = new float[2];
            Arrays.fill(doubles, index(), index(), -0.5);
            Arrays.fill(shorts, 1, 7, (short) bits());
            Arrays.fill(floats, 1.5f);
            return new Object[] {doubles, shorts, floats};
        });
        digest("mismatch", () -> List.of(Arrays.mismatch(text().toCharArray(), text().toCharArray()),
            Arrays.compare(RANDOM.longs(9, 0, 2).toArray(), 1, 9, RANDOM.longs(9, 0, 2).toArray(), index(), 9)));
        digest("bits", () -> {
            long x = bits();
            return List.of(Long.numberOfLeadingZeros(x), Long.numberOfTrailingZeros(x), Long.bitCount(x), Long.reverseBytes(x),
                Integer.numberOfLeadingZeros((int) x), Integer.numberOfTrailingZeros((int) x), Integer.bitCount((int) x), Integer.reverseBytes((int) x));
        });
        digest("big", () -> big().multiply(big()).modPow(BigInteger.valueOf(37), big().setBit(0)).hashCode());
    }
}

//> charAt 5043997936792871820
//> identity 4485244274832126658
//> search 6405702772630118497
//> append 2843602951779143484
//> getChars -4192989248306487033
//> coders 2005951918708512555
//> fill -392871982757799764
//> mismatch 4731657639199424895
//> bits -2511820521000984771
//> big 6926335452367814249
