#include "vm/math/exponential.h"

#include "vm/math/strict_math.h"
#include "vm/math/words.h"

#define OVERFLOW_THRESHOLD 7.09782712893383973096e+02
#define UNDERFLOW_THRESHOLD (-7.45133219101941108420e+02)

// x = k ln 2 + head - tail, with |head - tail| at most about ln 2 / 2.
typedef struct {
    double head, tail;
    int32_t k;
} Split;

static Split split_by_ln2(double x) {
    enum { HALF_LN2 = 0x3fd62e42, THREE_HALVES_LN2 = 0x3ff0a2b2 };
    int32_t word = magnitude_word(x);
    if (word <= HALF_LN2) return (Split){x, 0, 0};
    int32_t k = (int32_t)(word < THREE_HALVES_LN2 ? copysign(1, x) : M_LOG2E * x + copysign(0.5, x));
    return (Split){x - k * LN2_HEAD, k * LN2_TAIL, k};
}

double exponential_kernel(double r) {
    static const double series[] = {1.66666666666666019037e-01, -2.77777777770155933842e-03, 6.61375632143793436117e-05,
                                    -1.65339022054652515390e-06, 4.13813679705723846039e-08};
    double square = r * r;
    return r - square * POLYNOMIAL(square, series);
}

double strict_exp(double x) {
    if (isnan(x)) return x + x;
    if (x > OVERFLOW_THRESHOLD) return INFINITY;
    if (x < UNDERFLOW_THRESHOLD) return 0;
    if (fabs(x) < 0x1p-28) return 1 + x;
    Split split = split_by_ln2(x);
    double r = split.head - split.tail, c = exponential_kernel(r);
    double scaled = 1 - ((split.tail - r * c / (2 - c)) - split.head);
    return split.k >= -1021 ? add_to_exponent(scaled, split.k) : add_to_exponent(scaled, split.k + 1000) * 0x1p-1000;
}

// 2^k (1 + r - excess) - 1, in whichever order loses least.
static double scale_less_one(double r, double excess, int32_t k) {
    if (k == -1) return 0.5 * (r - excess) - 0.5;
    if (k == 1) return r < -0.25 ? -2 * (excess - (r + 0.5)) : 1 + 2 * (r - excess);
    if (k < 0 || k > 56) return add_to_exponent(1 - (excess - r), k) - 1;
    double unit = add_to_exponent(1, -k);
    return add_to_exponent(k < 20 ? (1 - unit) - (excess - r) : (r - (excess + unit)) + 1, k);
}

double strict_expm1(double x) {
    static const double series[] = {1,
                                    -3.33333333333331316428e-02,
                                    1.58730158725481460165e-03,
                                    -7.93650757867487942473e-05,
                                    4.00821782732936239552e-06,
                                    -2.01099218183624371326e-07};
    enum { FIFTY_SIX_LN2 = 0x4043687a };
    if (isnan(x)) return x + x;
    if (x > OVERFLOW_THRESHOLD) return INFINITY;
    if (x < 0 && magnitude_word(x) >= FIFTY_SIX_LN2) return -1;
    if (fabs(x) < 0x1p-54) return x;
    Split split = split_by_ln2(x);
    double r = split.head - split.tail, lost = (split.head - r) - split.tail;
    double half = 0.5 * r, half_square = r * half, p = POLYNOMIAL(half_square, series), t = 3 - p * half;
    double e = half_square * ((p - t) / (6 - r * t));
    if (split.k == 0) return r - (r * e - half_square);
    return scale_less_one(r, (r * (e - lost) - lost) - half_square, split.k);
}
