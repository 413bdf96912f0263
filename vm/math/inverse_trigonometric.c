#include "vm/math/strict_math.h"
#include "vm/math/words.h"

#define PI_TAIL 1.2246467991473531772e-16

// (asin x - x) / x as a function of x * x, for |x| up to 1/2.
static double arcsine_excess(double square) {
    static const double numerator[] = {1.66666666666666657415e-01, -3.25565818622400915405e-01,
                                       2.01212532134862925881e-01, -4.00555345006794114027e-02,
                                       7.91534994289814532176e-04, 3.47933107596021167570e-05};
    static const double denominator[] = {1, -2.40339491173441421878e+00, 2.02094576023350569471e+00,
                                         -6.88283971605453293030e-01, 7.70381505559019352791e-02};
    return square * POLYNOMIAL(square, numerator) / POLYNOMIAL(square, denominator);
}

// What head_of(root) lacks of the true square root of `square`.
static double root_tail(double square, double root) {
    double head = head_of(root);
    return (square - head * head) / (root + head);
}

// Above 1/2, asin x = pi/2 - 2 asin sqrt((1 - x) / 2).
double strict_asin(double x) {
    enum { NEAR_ONE = 0x3fef3333 };
    double size = fabs(x);
    if (!(size <= 1)) return outside_domain(x);
    if (size == 1) return x * M_PI_2;
    if (size < 0x1p-27) return x;
    if (size < 0.5) return x + x * arcsine_excess(x * x);
    double square = (1 - size) * 0.5, root = sqrt(square), excess = arcsine_excess(square);
    if (high_word(size) >= NEAR_ONE) return copysign(M_PI_2 - (2 * (root + root * excess) - HALF_PI_TAIL), x);
    double small_terms = 2 * root * excess - (HALF_PI_TAIL - 2 * root_tail(square, root));
    return copysign(M_PI_4 - (small_terms - (M_PI_4 - 2 * head_of(root))), x);
}

double strict_acos(double x) {
    double size = fabs(x);
    if (!(size <= 1)) return outside_domain(x);
    if (size == 1) return x > 0 ? 0 : M_PI;
    if (size < 0.5) return M_PI_2 - (x - (HALF_PI_TAIL - x * arcsine_excess(x * x)));
    double square = (1 - size) * 0.5, root = sqrt(square), excess = arcsine_excess(square);
    if (x < 0) return M_PI - 2 * (root + (excess * root - HALF_PI_TAIL));
    return 2 * (head_of(root) + (excess * root + root_tail(square, root)));
}

// x - atan x, for |x| below 7/16.
static double arctangent_deficit(double x) {
    static const double even[] = {3.33333333333329318027e-01, 1.42857142725034663711e-01, 9.09088713343650656196e-02,
                                  6.66107313738753120669e-02, 4.97687799461593236017e-02, 1.62858201153657823623e-02};
    static const double odd[] = {-1.99999999998764832476e-01, -1.11111104054623557880e-01, -7.69187620504482999495e-02,
                                 -5.83357013379057348645e-02, -3.65315727442169155270e-02};
    double square = x * x, fourth = square * square;
    return x * (square * POLYNOMIAL(fourth, even) + fourth * POLYNOMIAL(fourth, odd));
}

static double angle_plus_arctangent(double head, double tail, double x) {
    return head - ((arctangent_deficit(x) - tail) - x);
}

// atan x = atan c + atan((x - c) / (1 + x c)), where c is 1/2, 1, 3/2 or infinity.
static double arctangent_of_large(double x) {
    if (x < 11.0 / 16)
        return angle_plus_arctangent(4.63647609000806093515e-01, 2.26987774529616870924e-17, (2 * x - 1) / (2 + x));
    if (x < 19.0 / 16) return angle_plus_arctangent(M_PI_4, HALF_PI_TAIL / 2, (x - 1) / (x + 1));
    if (x < 39.0 / 16)
        return angle_plus_arctangent(9.82793723247329054082e-01, 1.39033110312309984516e-17, (x - 1.5) / (1 + 1.5 * x));
    return x < 0x1p66 ? angle_plus_arctangent(M_PI_2, HALF_PI_TAIL, -1 / x) : M_PI_2;
}

double strict_atan(double x) {
    if (isnan(x)) return x + x;
    if (fabs(x) < 0x1p-29) return x;
    return fabs(x) < 7.0 / 16 ? x - arctangent_deficit(x) : copysign(arctangent_of_large(fabs(x)), x);
}

// The angle of (x, y) for y >= 0.
static double upper_angle(double y, double x) {
    bool left = signbit(x);
    if (y == 0) return left ? M_PI : 0;
    if (isinf(x)) return isinf(y) ? (left ? 3 * M_PI_4 : M_PI_4) : (left ? M_PI : 0);
    if (x == 0 || isinf(y)) return M_PI_2;
    int32_t steepness = (high_word(y) - magnitude_word(x)) >> EXPONENT_SHIFT;
    double angle = steepness > 60 ? M_PI_2 + 0.5 * PI_TAIL : left && steepness < -60 ? 0 : strict_atan(fabs(y / x));
    return left ? M_PI - (angle - PI_TAIL) : angle;
}

double strict_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return outside_domain(isnan(x) ? x : y);
    return x == 1 ? strict_atan(y) : copysign(upper_angle(fabs(y), x), y);
}
