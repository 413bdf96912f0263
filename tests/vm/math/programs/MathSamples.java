import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;

/** Writes, for each function, its name and COUNT samples of two arguments and the result. */
public class MathSamples {
    static final double[] SPECIAL = {
        0, 0.5, 1, 2, 3, 22, 1024, 1074, 1075, 0x1p31, 0x1p53, 0x1p64, Math.PI / 4, Math.PI / 2, Math.PI, 709.782712893384,
        710.4758600739439, 745.1332191019411, 6381956970095103.0 * 0x1p797, Math.sqrt(2), 1 - Math.sqrt(0.5), Math.log(2) / 2,
        Double.MIN_VALUE, Double.MIN_NORMAL, Double.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN,
    };

    static double near(double x, SplittableRandom random) {
        long reach = 1L << random.nextInt(45);
        return Double.longBitsToDouble(Double.doubleToLongBits(x) + random.nextLong(-reach, reach));
    }

    static double argument(SplittableRandom random) {
        double x = switch (random.nextInt(10)) {
            case 0 -> SPECIAL[random.nextInt(SPECIAL.length)];
            case 1 -> near(SPECIAL[random.nextInt(SPECIAL.length)], random);
            case 2 -> near(random.nextLong(1L << random.nextInt(50)) * (Math.PI / 2), random);
            case 3 -> near(Math.scalb(1.0, random.nextInt(-70, 70)) - random.nextInt(2), random);
            case 4 -> Double.longBitsToDouble(random.nextLong());
            case 5 -> Math.scalb(random.nextDouble(), random.nextInt(-70, 70));
            case 6 -> random.nextInt(200) / 16.0;
            case 7 -> random.nextDouble(800);
            case 8 -> random.nextDouble(30);
            default -> random.nextDouble(1.5);
        };
        return random.nextInt(3) == 0 ? -x : x;
    }

    public static void main(String[] args) throws IOException {
        Map<String, DoubleBinaryOperator> functions = new LinkedHashMap<>();
        functions.put("sin", (x, y) -> StrictMath.sin(x));
        functions.put("cos", (x, y) -> StrictMath.cos(x));
        functions.put("tan", (x, y) -> StrictMath.tan(x));
        functions.put("asin", (x, y) -> StrictMath.asin(x));
        functions.put("acos", (x, y) -> StrictMath.acos(x));
        functions.put("atan", (x, y) -> StrictMath.atan(x));
        functions.put("log", (x, y) -> StrictMath.log(x));
        functions.put("log10", (x, y) -> StrictMath.log10(x));
        functions.put("log1p", (x, y) -> StrictMath.log1p(x));
        functions.put("exp", (x, y) -> StrictMath.exp(x));
        functions.put("expm1", (x, y) -> StrictMath.expm1(x));
        functions.put("sinh", (x, y) -> StrictMath.sinh(x));
        functions.put("cosh", (x, y) -> StrictMath.cosh(x));
        functions.put("tanh", (x, y) -> StrictMath.tanh(x));
        functions.put("sqrt", (x, y) -> StrictMath.sqrt(x));
        functions.put("atan2", StrictMath::atan2);
        functions.put("pow", StrictMath::pow);
        functions.put("remainder", StrictMath::IEEEremainder);

        int count = Integer.parseInt(args[0]);
        SplittableRandom random = new SplittableRandom(1);
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out))) {
            for (var function : functions.entrySet()) {
                out.writeBytes(function.getKey() + " " + count + "\n");
                for (int i = 0; i < count; i++) {
                    double x = argument(random), y = argument(random);
                    out.writeDouble(x);
                    out.writeDouble(y);
                    out.writeDouble(function.getValue().applyAsDouble(x, y));
                }
            }
        }
    }
}
