// With x = 2^k (1 + f) and s = f / (2 + f), log x = k ln 2 + 2 s + s R(s * s).
#include "vm/math/strict_math.h"
#include "vm/math/words.h"

#include <float.h>

static const double series[] = {6.666666666666735130e-01, 3.999999999940941908e-01, 2.857142874366239149e-01,
                                2.222219843214978396e-01, 1.818357216161805012e-01, 1.531383769920937332e-01,
                                1.479819860511658591e-01};

static bool has_ordinary_logarithm(double x) { return x > 0 && isfinite(x); }
static double special_logarithm(double x) { return x == 0 ? -(double)INFINITY : x > 0 ? x : outside_domain(x); }

// Returns m in [1, 2), where x = m * 2^exponent.
static double significand_of(double x, int32_t *exponent) {
    int32_t scale = x < DBL_MIN ? 54 : 0;
    if (scale) x *= 0x1p54;
    *exponent = exponent_of(x) - scale;
    return with_high_word(x, (high_word(x) & MANTISSA_MASK) | WORD_OF_ONE);
}

static double remainder_series(double s) {
    double square = s * s, fourth = square * square;
    double even = fourth * (series[1] + fourth * (series[3] + fourth * series[5]));
    double odd = square * (series[0] + fourth * (series[2] + fourth * (series[4] + fourth * series[6])));
    return odd + even;
}

double strict_log(double x) {
    enum { ROOT_TWO = 0x6a09c, FAR_FROM = 0x6147a, FAR_UNTIL = 0x6b851 }; // as mantissas
    if (!has_ordinary_logarithm(x)) return special_logarithm(x);
    int32_t exponent;
    double m = significand_of(x, &exponent);
    int32_t mantissa = high_word(m) & MANTISSA_MASK;
    bool halved = mantissa >= ROOT_TWO;
    double f = (halved ? m / 2 : m) - 1, k = exponent + halved;
    if (((mantissa + 2) & MANTISSA_MASK) < 3) // |f| < 2^-20
        return k * LN2_HEAD - ((f * f * (0.5 - 0.33333333333333333 * f) - k * LN2_TAIL) - f);
    double s = f / (2 + f), rest = remainder_series(s);
    if (mantissa < FAR_FROM || mantissa > FAR_UNTIL) return k * LN2_HEAD - ((s * (f - rest) - k * LN2_TAIL) - f);
    double half_square = 0.5 * f * f;
    return k * LN2_HEAD - ((half_square - (s * (half_square + rest) + k * LN2_TAIL)) - f);
}

double strict_log10(double x) {
    static const double log10_2_head = 3.01029995663611771306e-01, log10_2_tail = 3.69423907715893078616e-13;
    if (!has_ordinary_logarithm(x)) return special_logarithm(x);
    int32_t exponent;
    double m = significand_of(x, &exponent);
    bool halved = exponent < 0;
    double k = exponent + halved;
    return (k * log10_2_tail + M_LOG10E * strict_log(halved ? m / 2 : m)) + k * log10_2_head;
}

// k ln 2 + log(1 + f) + correction
static double shifted_log1p(double k, double f, double correction, bool f_is_tiny) {
    double half_square = 0.5 * f * f, small_terms = k * LN2_TAIL + correction;
    if (f_is_tiny) return k * LN2_HEAD - ((half_square * (1 - 0.66666666666666666 * f) - small_terms) - f);
    double s = f / (2 + f), square = s * s, rest = square * POLYNOMIAL(square, series);
    return k * LN2_HEAD - ((half_square - (s * (half_square + rest) + small_terms)) - f);
}

double strict_log1p(double x) {
    enum { ROOT_TWO = 0x6a09e, ROOT_TWO_LESS_ONE = 0x3fda827a, ONE_LESS_ROOT_HALF = 0x3fd2bec3 };
    if (!has_ordinary_logarithm(1 + x)) return special_logarithm(1 + x);
    if (fabs(x) < 0x1p-29) return fabs(x) < 0x1p-54 ? x : x - x * x * 0.5;
    if (x > 0 ? high_word(x) < ROOT_TWO_LESS_ONE : magnitude_word(x) <= ONE_LESS_ROOT_HALF)
        return shifted_log1p(0, x, 0, false);
    double sum = x < 0x1p53 ? 1 + x : x;
    int32_t exponent;
    double m = significand_of(sum, &exponent);
    double lost = x >= 0x1p53 ? 0 : exponent > 0 ? 1 - (sum - x) : x - (sum - 1); // in rounding the sum
    int32_t mantissa = high_word(m) & MANTISSA_MASK;
    bool halved = mantissa >= ROOT_TWO;
    bool f_is_tiny = halved ? mantissa > MANTISSA_MASK - 3 : mantissa == 0;
    int32_t k = exponent + halved;
    return shifted_log1p(k, (halved ? m / 2 : m) - 1, k ? lost / sum : 0, f_is_tiny);
}
