// Each kernel approximates its function on [-pi/4, pi/4], at the argument x + tail.
#include "vm/math/reduction.h"
#include "vm/math/strict_math.h"
#include "vm/math/words.h"

static bool needs_reduction(double x) { return magnitude_word(x) > high_word(M_PI_4); }

static double sine_kernel(double x, double tail, bool reduced) {
    static const double cubic = -1.66666666666666324348e-01;
    static const double higher[] = {8.33333333332248946124e-03, -1.98412698298579493134e-04, 2.75573137070700676789e-06,
                                    -2.50507602534068634195e-08, 1.58969099521155010221e-10};
    if (fabs(x) < 0x1p-27) return x;
    double square = x * x, cube = square * x, rest = POLYNOMIAL(square, higher);
    if (!reduced) return x + cube * (cubic + square * rest);
    return x - ((square * (0.5 * tail - cube * rest) - tail) - cube * cubic);
}

static double cosine_kernel(double x, double tail) {
    static const double higher[] = {4.16666666666666019037e-02, -1.38888888888741095749e-03,
                                    2.48015872894767294178e-05, -2.75573143513906633035e-07,
                                    2.08757232129817482790e-09, -1.13596475577881948265e-11};
    enum { THREE_TENTHS = 0x3fd33333, LARGE = 0x3fe90000 };
    if (fabs(x) < 0x1p-27) return 1;
    double square = x * x, rest = square * POLYNOMIAL(square, higher);
    // Taking about x/4 from both 1 and x*x/2, exactly, lessens the rounding error of their difference.
    int32_t word = magnitude_word(x);
    double shift = word < THREE_TENTHS ? 0 : word > LARGE ? 0.28125 : fabs(head_of(x)) / 4;
    return (1 - shift) - ((0.5 * square - shift) - (square * rest - x * tail));
}

// -1 / (x + tail), with no more error than one division.
static double negative_reciprocal(double x, double tail) {
    double sum = x + tail, head = head_of(sum), rest = tail - (head - x);
    double quotient = -1 / sum, estimate = head_of(quotient);
    return estimate + quotient * ((1 + estimate * head) + estimate * rest);
}

// tan(x + tail) - x
static double tangent_excess(double x, double tail) {
    static const double cubic = 3.33333333333334091986e-01;
    static const double odd[] = {1.33333333333201242699e-01, 2.18694882948595424599e-02, 3.59207910759131235356e-03,
                                 5.88041240820264096874e-04, 7.81794442939557092300e-05, -1.85586374855275456654e-05};
    static const double even[] = {5.39682539762260521377e-02, 8.86323982359930005737e-03, 1.45620945432529025516e-03,
                                  2.46463134818469906812e-04, 7.14072491382608190305e-05, 2.59073051863633712884e-05};
    double square = x * x, fourth = square * square, cube = square * x;
    double higher = POLYNOMIAL(fourth, odd) + square * POLYNOMIAL(fourth, even);
    return (tail + square * (cube * higher + tail)) + cubic * cube;
}

// The tangent, or in an odd quadrant its negative reciprocal.
static double tangent_kernel(double x, double tail, bool odd_quadrant) {
    enum { NEAR_QUARTER_PI = 0x3fe59428 };
    if (fabs(x) < 0x1p-28) return odd_quadrant ? negative_reciprocal(x, tail) : x;
    if (magnitude_word(x) < NEAR_QUARTER_PI) {
        double excess = tangent_excess(x, tail);
        return odd_quadrant ? negative_reciprocal(x, excess) : x + excess;
    }
    // tan(pi/4 - y) = 1 - 2 (tan y - tan^2 y / (1 + tan y))
    double sign = copysign(1, x), unit = odd_quadrant ? -1 : 1;
    double y = (M_PI_4 - sign * x) + (HALF_PI_TAIL / 2 - sign * tail);
    double excess = tangent_excess(y, 0), tangent = y + excess;
    return sign * (unit - 2 * (y - (tangent * tangent / (tangent + unit) - excess)));
}

static double sine_after_quadrants(double x, int32_t quadrants) {
    if (!isfinite(x)) return outside_domain(x);
    Reduced r = reduce_by_half_pi(x);
    int32_t quadrant = r.quadrant + quadrants;
    double value = quadrant & 1 ? cosine_kernel(r.head, r.tail) : sine_kernel(r.head, r.tail, needs_reduction(x));
    return quadrant & 2 ? -value : value;
}

double strict_sin(double x) { return sine_after_quadrants(x, 0); }
double strict_cos(double x) { return sine_after_quadrants(x, 1); }

double strict_tan(double x) {
    if (!isfinite(x)) return outside_domain(x);
    Reduced r = reduce_by_half_pi(x);
    return tangent_kernel(r.head, r.tail, r.quadrant & 1);
}
