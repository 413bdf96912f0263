// Java's arithmetic where C's differs or is undefined.
#pragma once

#include <stdint.h>

// Of two NaNs the processor gives the first, but a C compiler may swap the operands of a sum or a product.
#define IN_ORDER(x, operator, y) ((x) operator(__builtin_isnan(x) ? (x) : (y)))

// The minimum divided by -1 traps on x86; it must wrap (JVMS 6.5). The divisor is not 0.
static inline int32_t int_quotient(int32_t a, int32_t b) { return b == -1 ? (int32_t)(0U - (uint32_t)a) : a / b; }
static inline int32_t int_remainder(int32_t a, int32_t b) { return b == -1 ? 0 : a % b; }
static inline int64_t long_quotient(int64_t a, int64_t b) { return b == -1 ? (int64_t)(0U - (uint64_t)a) : a / b; }
static inline int64_t long_remainder(int64_t a, int64_t b) { return b == -1 ? 0 : a % b; }

static inline int32_t saturated_int(double value) {
    if (value > -0x1p31 && value < 0x1p31) return (int32_t)value;
    return value > 0 ? INT32_MAX : value < 0 ? INT32_MIN : 0;
}

static inline int64_t saturated_long(double value) {
    if (value > -0x1p63 && value < 0x1p63) return (int64_t)value;
    return value > 0 ? INT64_MAX : value < 0 ? INT64_MIN : 0;
}

static inline int32_t compare_longs(int64_t a, int64_t b) { return (a > b) - (a < b); }

static inline int32_t compare_floating(double a, double b, int32_t unordered) {
    return a < b ? -1 : a > b ? 1 : a == b ? 0 : unordered;
}
