// Cody and Waite's method for arguments up to 2^19 pi/2, and Payne and Hanek's beyond.
#include "vm/math/reduction.h"

#include "vm/math/words.h"

// pi/2 in three pieces of 33 bits, each with all that follows it.
static const struct {
    double piece, rest;
} half_pi[] = {
    {1.57079632673412561417e+00, 6.07710050650619224932e-11},
    {6.07710050630396597660e-11, 2.02226624879595063154e-21},
    {2.02226624871116645580e-21, 8.47842766036889956997e-32},
};

static Reduced difference(double minuend, double subtrahend, int32_t quadrant) {
    double head = minuend - subtrahend;
    return (Reduced){head, (minuend - head) - subtrahend, quadrant};
}

static Reduced reduce_once(double x) {
    double rest = x - half_pi[0].piece;
    if (high_word(x) != high_word(M_PI_2)) return difference(rest, half_pi[0].rest, 1);
    return difference(rest - half_pi[1].piece, half_pi[1].rest, 1);
}

static Reduced reduce_moderate(double x) {
    static const int32_t tolerated_cancellation[] = {16, 49}; // in bits, with one piece and with two
    int32_t count = (int32_t)(x * M_2_PI + 0.5);
    double n = count;
    double rest = x - n * half_pi[0].piece, correction = n * half_pi[0].rest;
    bool may_cancel = count >= 32 || high_word(x) == high_word(n * M_PI_2);
    for (int32_t i = 1; may_cancel && i < 3; i++) {
        if (exponent_of(x) - exponent_of(rest - correction) <= tolerated_cancellation[i - 1]) break;
        double before = rest, taken = n * half_pi[i].piece;
        rest = before - taken;
        correction = n * half_pi[i].rest - ((before - rest) - taken);
    }
    return difference(rest, correction, count);
}

// ---- Large arguments, in digits of 24 bits

enum { DIGIT_BITS = 24, DIGIT_BASE = 1 << DIGIT_BITS, SURE_DIGITS = 4, MOST_DIGITS = 20, INPUT_DIGITS = 3 };

static const int32_t two_over_pi[] = {
    0xA2F983, 0x6E4E44, 0x1529FC, 0x2757D1, 0xF534DD, 0xC0DB62, 0x95993C, 0x439041, 0xFE5163, 0xABDEBB, 0xC561B7,
    0x246E3A, 0x424DD2, 0xE00649, 0x2EEA09, 0xD1921C, 0xFE1DEB, 0x1CB129, 0xA73EE8, 0x8235F5, 0x2EBB44, 0x84E99C,
    0x7026B4, 0x5F7E41, 0x3991D6, 0x398353, 0x39F49C, 0x845F8B, 0xBDF928, 0x3B1FF8, 0x97FFDE, 0x05980F, 0xEF2F11,
    0x8B5A0A, 0x6D1F6D, 0x367ECF, 0x27CB09, 0xB74F46, 0x3F669E, 0x5FEA2D, 0x7527BA, 0xC7EBE5, 0xF17B3D, 0x0739F7,
    0x8A5292, 0xEA6BFB, 0x5FB11F, 0x8D5D08, 0x560330, 0x46FC7B, 0x6BABF0, 0xCFBC20, 0x9AF436, 0x1DA9E3, 0x91615E,
    0xE61B08, 0x659985, 0x5F14A0, 0x68408D, 0xFFD880, 0x4D7327, 0x310606, 0x1556CA, 0x73A8C9, 0x60E27B, 0xC08C6B,
};

static const double half_pi_digits[SURE_DIGITS + 1] = {
    1.57079625129699707031e+00, 7.54978941586159635335e-08, 5.39030252995776476554e-15,
    3.28200341580791294123e-22, 1.27065575308067607349e-29,
};

// x * 2/pi, as a whole number modulo 4 and the fraction that is left from it, which lies between -1/2 and 1/2.
typedef struct {
    int64_t digits[MOST_DIGITS]; // of the fraction's magnitude; digit i counts 2^(scale - 24 i)
    int32_t last, scale;
    int32_t whole;
    bool negative;
} Product;

static int32_t two_over_pi_digit(int32_t index) {
    if (index < 0) return 0;
    ASSERT(index < (int32_t)COUNT_OF(two_over_pi), "no double needs digit %d of 2/pi", index);
    return two_over_pi[index];
}

static void multiply_by_two_over_pi(Product *product, double x) {
    int32_t exponent = exponent_of(x) - (DIGIT_BITS - 1);
    int64_t input[INPUT_DIGITS];
    double rest = add_to_exponent(x, -exponent);
    for (int32_t i = 0; i < INPUT_DIGITS; i++) {
        input[i] = (int64_t)rest;
        rest = (rest - (double)input[i]) * DIGIT_BASE;
    }
    // The digits of 2/pi before this one add only whole turns.
    int32_t first = exponent < 3 ? 0 : (exponent - 3) / DIGIT_BITS;
    product->scale = exponent - DIGIT_BITS * (first + 1);
    int64_t carry = 0;
    for (int32_t i = product->last; i >= 0; i--) {
        for (int32_t j = 0; j < INPUT_DIGITS; j++) carry += input[j] * two_over_pi_digit(first + i - j);
        product->digits[i] = i > 0 ? carry % DIGIT_BASE : carry;
        carry /= DIGIT_BASE;
    }
}

// The binary point lies somewhere in the first two digits.
static void split_off_whole(Product *product) {
    int64_t *digits = product->digits;
    int32_t point = DIGIT_BITS - product->scale;
    uint64_t top = ((uint64_t)digits[0] << DIGIT_BITS) + (uint64_t)digits[1], one = UINT64_C(1) << point;
    product->negative = top >> (point - 1) & 1;
    product->whole = (int32_t)(top >> point & 3) + product->negative;
    top &= one - 1;
    if (product->negative) {
        int64_t borrow = 0;
        for (int32_t i = product->last; i >= 2; i--) {
            int64_t digit = -digits[i] - borrow;
            borrow = digit < 0;
            digits[i] = digit + borrow * DIGIT_BASE;
        }
        top = one - top - (uint64_t)borrow;
    }
    digits[0] = (int64_t)(top >> DIGIT_BITS);
    digits[1] = (int64_t)(top % DIGIT_BASE);
}

// How many more digits make up for those that cancelled; 0 if the fraction has enough.
static int32_t digits_lacking(const Product *product) {
    for (int32_t i = 0; i <= product->last - SURE_DIGITS; i++)
        if (product->digits[i] != 0) return 0;
    int32_t lacking = 1;
    while (product->digits[product->last - SURE_DIGITS + lacking] == 0) lacking++;
    return lacking;
}

// Just past the moderate range, the first digit has more than 24 bits.
static void split_first_digit(Product *product) {
    for (int32_t i = ++product->last; i > 0; i--) product->digits[i] = product->digits[i - 1];
    product->digits[0] /= DIGIT_BASE;
    product->digits[1] %= DIGIT_BASE;
    product->scale += DIGIT_BITS;
}

static Reduced multiply_by_half_pi(const Product *product) {
    int32_t first = 0;
    while (product->digits[first] == 0) first++;
    double terms[MOST_DIGITS] = {0};
    for (int32_t i = first; i <= product->last; i++)
        for (int32_t k = 0; k <= SURE_DIGITS && k <= i - first; k++)
            terms[i] +=
                half_pi_digits[k] * ldexp((double)product->digits[i - k], product->scale - DIGIT_BITS * (i - k));
    double head = 0;
    for (int32_t i = product->last; i >= first; i--) head += terms[i];
    double tail = terms[first] - head;
    for (int32_t i = first + 1; i <= product->last; i++) tail += terms[i];
    return product->negative ? (Reduced){-head, -tail, product->whole} : (Reduced){head, tail, product->whole};
}

static Reduced reduce_large(double x) {
    Product product = {0};
    for (int32_t more = SURE_DIGITS; more > 0; more = digits_lacking(&product)) {
        product.last += more;
        multiply_by_two_over_pi(&product, x);
        split_off_whole(&product);
    }
    split_first_digit(&product);
    return multiply_by_half_pi(&product);
}

Reduced reduce_by_half_pi(double x) {
    enum { QUARTER_PI = 0x3fe921fb, THREE_QUARTERS_PI = 0x4002d97c, MODERATE_LIMIT = 0x413921fb };
    int32_t word = magnitude_word(x);
    if (word <= QUARTER_PI) return (Reduced){x, 0, 0};
    Reduced r = word < THREE_QUARTERS_PI ? reduce_once(fabs(x))
                : word <= MODERATE_LIMIT ? reduce_moderate(fabs(x))
                                         : reduce_large(fabs(x));
    return x < 0 ? (Reduced){-r.head, -r.tail, -r.quadrant & 3} : (Reduced){r.head, r.tail, r.quadrant & 3};
}
