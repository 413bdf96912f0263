// The functions that have only one right answer.
#include "vm/math/strict_math.h"
#include "vm/math/words.h"

double strict_sqrt(double x) { return x >= 0 ? sqrt(x) : outside_domain(x); }

double strict_remainder(double x, double y) {
    if (!isfinite(x) || isnan(y) || y == 0) return outside_domain(isnan(y) ? y : x);
    double rest = remainder(x, y);
    return rest == 0 ? copysign(0, x) : rest;
}
