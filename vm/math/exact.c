// The functions that have only one right answer.
#include "vm/math/strict_math.h"
#include "vm/math/words.h"

double strict_sqrt(double x) { return x >= 0 ? sqrt(x) : outside_domain(x); }

// Not libm's remainder: glibc's breaks some ties towards the odd quotient.
double strict_remainder(double x, double y) {
    if (!isfinite(x) || isnan(y) || y == 0) return outside_domain(isnan(y) ? y : x);
    double divisor = fabs(y), rest = fmod(fabs(x), 2 * divisor);
    if (rest > divisor - rest) {
        rest -= divisor;
        if (rest >= divisor - rest) rest -= divisor;
    }
    return signbit(x) ? -rest : rest;
}
