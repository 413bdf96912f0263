#include "vm/math/strict_math.h"
#include "vm/math/words.h"

// Beyond this, exp(-x) is lost beside exp(x).
#define ONE_SIDED 22.0

// exp(x) / 2, which is finite a little further than exp(x) is.
static double half_exp(double x) {
    enum { LOG_OF_LARGEST = 0x40862e42 };
    if (high_word(x) < LOG_OF_LARGEST) return 0.5 * strict_exp(x);
    double root = strict_exp(0.5 * x);
    return 0.5 * root * root;
}

double strict_sinh(double x) {
    double size = fabs(x);
    if (!isfinite(x)) return x + x;
    if (size < 0x1p-28) return x;
    if (size >= ONE_SIDED) return copysign(half_exp(size), x);
    double t = strict_expm1(size);
    return copysign(0.5, x) * (size < 1 ? 2 * t - t * t / (t + 1) : t + t / (t + 1));
}

double strict_cosh(double x) {
    enum { HALF_LN2 = 0x3fd62e43 };
    double size = fabs(x);
    if (!isfinite(x)) return x * x;
    if (size >= ONE_SIDED) return half_exp(size);
    if (high_word(size) >= HALF_LN2) {
        double e = strict_exp(size);
        return 0.5 * e + 0.5 / e;
    }
    double t = strict_expm1(size), e = 1 + t;
    return 1 + t * t / (e + e);
}

double strict_tanh(double x) {
    double size = fabs(x);
    if (isnan(x)) return x + x;
    if (size < 0x1p-55) return x;
    if (size >= ONE_SIDED) return copysign(1, x);
    double t = strict_expm1(size >= 1 ? 2 * size : -2 * size);
    return copysign(size >= 1 ? 1 - 2 / (t + 2) : -t / (t + 2), x);
}
