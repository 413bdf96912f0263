// x^y = 2^(y log2 x), with the logarithm and the product each carried in two doubles.
#include "vm/math/exponential.h"
#include "vm/math/strict_math.h"
#include "vm/math/words.h"

#include <float.h>

// head + tail, where the head has 21 bits.
typedef struct {
    double head, tail;
} Wide;

static Wide widen(double large, double small) {
    double head = head_of(large + small);
    return (Wide){head, small - (head - large)};
}

// For x within 2^-20 of 1.
static Wide log2_near_one(double x) {
    static const double log2e_head = 1.44269502162933349609e+00, log2e_tail = 1.92596299112661746887e-08;
    double t = x - 1, deficit = t * t * (0.5 - t * (0.3333333333333333333333 - t * 0.25));
    return widen(log2e_head * t, t * log2e_tail - deficit * M_LOG2E);
}

// 3/2 log(m / base), through s = (m - base) / (m + base).
static Wide scaled_log_of_ratio(double m, double base) {
    static const double series[] = {5.99999999999994648725e-01, 4.28571428578550184252e-01, 3.33333329818377432918e-01,
                                    2.72728123808534006489e-01, 2.30660745775561754067e-01, 2.06975017800338417784e-01};
    double difference = m - base, reciprocal = 1 / (m + base), s = difference * reciprocal, s_head = head_of(s);
    double sum_head = from_high_word((high_word(m) >> 1 | 0x20000000) + 0x80000 + (base > 1 ? 1 << 18 : 0));
    double sum_tail = m - (sum_head - base);
    double s_tail = reciprocal * ((difference - s_head * sum_head) - s_head * sum_tail);
    double square = s * s, rest = square * square * POLYNOMIAL(square, series) + s_tail * (s_head + s);
    double head_square = s_head * s_head, factor_head = head_of(3 + head_square + rest);
    double factor_tail = rest - ((factor_head - 3) - head_square);
    return widen(s_head * factor_head, s_tail * factor_head + factor_tail * s);
}

static Wide wide_log2(double x) {
    enum { ROOT_THREE_HALVES = 0x3988e, ROOT_THREE = 0xbb67a }; // as mantissas
    // 2 / (3 ln 2), and log2(3/2)
    static const double scale = 9.61796693925975554329e-01;
    static const Wide wide_scale = {9.61796700954437255859e-01, -7.02846165095275826516e-09};
    static const Wide log2_three_halves = {5.84962487220764160156e-01, 1.35003920212974897128e-08};
    int32_t shift = x < DBL_MIN ? 53 : 0;
    if (shift) x *= 0x1p53;
    int32_t mantissa = high_word(x) & MANTISSA_MASK;
    bool halved = mantissa >= ROOT_THREE, in_middle = !halved && mantissa > ROOT_THREE_HALVES;
    double m = with_high_word(x, mantissa | WORD_OF_ONE), k = exponent_of(x) - shift + halved;
    Wide offset = in_middle ? log2_three_halves : (Wide){0, 0};
    Wide log = scaled_log_of_ratio(halved ? m / 2 : m, in_middle ? 1.5 : 1);
    double large = wide_scale.head * log.head, small = wide_scale.tail * log.head + log.tail * scale + offset.tail;
    double head = head_of(((large + small) + offset.head) + k);
    return (Wide){head, small - (((head - k) - offset.head) - large)};
}

// 2^(large + small)
static double wide_exp2(double large, double small) {
    static const Wide ln2 = {6.93147182464599609375e-01, -1.90465429995776804525e-09};
    static const double overflow_margin = 8.0085662595372944372e-017;
    double sum = small + large;
    if (sum > 1024 || (sum == 1024 && small + overflow_margin > sum - large)) return INFINITY;
    if (sum < -1075 || (sum == -1075 && small <= sum - large)) return 0;
    double whole = magnitude_word(sum) > high_word(0.5) ? round(sum) : 0;
    Wide fraction = widen(large - whole, small);
    double u = fraction.head * ln2.head, v = fraction.tail * M_LN2 + fraction.head * ln2.tail;
    double r = u + v, lost = v - (r - u), c = exponential_kernel(r);
    return ldexp(1 - ((r * c / (c - 2) - (lost + r * lost)) - r), (int)whole);
}

// For a finite y and x >= 0.
static double power_of_magnitude(double x, double y) {
    if (x == 0 || x == 1 || isinf(x)) return y < 0 ? 1 / x : x;
    bool y_is_huge = magnitude_word(y) > high_word(0x1p31);
    if (y_is_huge && (high_word(x) < WORD_OF_ONE - 1 || high_word(x) > WORD_OF_ONE))
        return (x > 1) == (y > 0) ? INFINITY : 0;
    Wide log = y_is_huge ? log2_near_one(x) : wide_log2(x);
    double y_head = head_of(y);
    return wide_exp2(y_head * log.head, (y - y_head) * log.head + y * log.tail);
}

double strict_pow(double x, double y) {
    if (y == 0) return 1;
    if (isnan(x) || isnan(y)) return outside_domain(isnan(x) ? x : y);
    if (y == 2) return x * x;
    if (y == 0.5 && x != -INFINITY) return strict_sqrt(x + 0.0);
    if (fabs(y) == 1) return y > 0 ? x : 1 / x;
    if (isinf(y)) return fabs(x) == 1 ? invalid_result() : (fabs(x) > 1) == (y > 0) ? INFINITY : 0;
    if (!signbit(x)) return power_of_magnitude(x, y);
    if (y != trunc(y)) return x == 0 || isinf(x) ? power_of_magnitude(-x, y) : invalid_result();
    return fmod(y, 2) != 0 ? -power_of_magnitude(-x, y) : power_of_magnitude(-x, y);
}
