// A double as two 32-bit words, on which the algorithms state their thresholds, and what else they share.
#pragma once

#include "support/fatal.h"

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef union {
    double value;
    uint64_t bits;
} DoubleBits;

enum { MANTISSA_MASK = 0x000fffff, EXPONENT_SHIFT = 20, EXPONENT_BIAS = 1023, WORD_OF_ONE = 0x3ff00000 };

// The sign, the exponent and the top 20 bits of the mantissa.
static inline int32_t high_word(double x) { return (int32_t)((DoubleBits){x}.bits >> 32); }
static inline int32_t magnitude_word(double x) { return high_word(x) & INT32_MAX; }
static inline int32_t exponent_of(double x) { return (magnitude_word(x) >> EXPONENT_SHIFT) - EXPONENT_BIAS; }

static inline double from_high_word(int32_t high) { return (DoubleBits){.bits = (uint64_t)high << 32}.value; }
// The top 21 bits, whose products with each other are exact.
static inline double head_of(double x) { return from_high_word(high_word(x)); }

static inline double with_high_word(double x, int32_t high) {
    return (DoubleBits){.bits = (uint64_t)high << 32 | (uint32_t)(DoubleBits){x}.bits}.value;
}

// x * 2^k, for a normal result.
static inline double add_to_exponent(double x, int32_t k) {
    return with_high_word(x, high_word(x) + k * (1 << EXPONENT_SHIFT));
}

// The NaN of an invalid operation. Processors disagree about its sign; this is x86's, and so HotSpot's there.
static inline double invalid_result(void) { return -(double)NAN; }
// The result for an argument outside a function's domain, which may itself be a NaN.
static inline double outside_domain(double x) { return isnan(x) ? x + x : invalid_result(); }

// ln 2 in two parts, such that k * LN2_HEAD is exact.
#define LN2_HEAD 6.93147180369123816490e-01
#define LN2_TAIL 1.90821492927058770002e-10
// What M_PI_2 lacks of pi/2.
#define HALF_PI_TAIL 6.12323399573676603587e-17

static inline double horner(double x, const double *coefficients, int32_t count) {
    double sum = coefficients[count - 1];
#pragma GCC unroll 8
    for (int32_t i = count - 2; i >= 0; i--) sum = coefficients[i] + x * sum;
    return sum;
}

// c[0] + x * (c[1] + x * (c[2] + ...))
#define POLYNOMIAL(x, c) horner(x, c, COUNT_OF(c))
