// Intrinsics for the bits of ints and longs, and for the inner loops of BigInteger's multiplication.
#include "vm/natives/intrinsics/intrinsic.h"

#include <string.h>

#define DEFINE_INT(name, give, expression)                                  \
    static bool name(Thread *t IGNORED, const Value *args, Value *result) { \
        const uint32_t x = (uint32_t)args[0].i;                             \
        return give(result, expression);                                    \
    }
#define DEFINE_LONG(name, give, expression)                                 \
    static bool name(Thread *t IGNORED, const Value *args, Value *result) { \
        const uint64_t x = args[0].bits;                                    \
        return give(result, expression);                                    \
    }

DEFINE_INT(int_leading_zeros, give_int, x ? __builtin_clz(x) : 32)
DEFINE_INT(int_trailing_zeros, give_int, x ? __builtin_ctz(x) : 32)
DEFINE_INT(int_bit_count, give_int, __builtin_popcount(x))
DEFINE_INT(int_reverse_bytes, give_int, (int32_t)__builtin_bswap32(x))
DEFINE_LONG(long_leading_zeros, give_int, x ? __builtin_clzll(x) : 64)
DEFINE_LONG(long_trailing_zeros, give_int, x ? __builtin_ctzll(x) : 64)
DEFINE_LONG(long_bit_count, give_int, __builtin_popcountll(x))
DEFINE_LONG(long_reverse_bytes, give_long, (int64_t)__builtin_bswap64(x))

// Adds `in` times `factor` to `out`, both of `count` digits with the most significant first, and returns the carry.
static uint32_t multiply_add(uint32_t *out, const uint32_t *in, int32_t count, uint32_t factor) {
    uint64_t carry = 0;
    for (int32_t i = count - 1; i >= 0; i--) {
        carry += (uint64_t)in[i] * factor + out[i];
        out[i] = (uint32_t)carry;
        carry >>= 32;
    }
    return (uint32_t)carry;
}

// implMulAdd(out, in, offset, count, factor), whose offset counts from the end of `out`.
static bool big_multiply_add(Thread *t, const Value *args, Value *result) {
    const int32_t offset = args[2].i, count = args[3].i;
    const uint32_t *in = ELEMENTS_AT(uint32_t, t->vm, args[1].ref, 0, count);
    if (!in || !elements_at(t->vm, args[0].ref, offset, count, sizeof *in)) return false;
    uint32_t *out = ARRAY_ELEMENTS(uint32_t, t->vm, args[0].ref) + array_length(t->vm, args[0].ref) - offset - count;
    clock_add_bytes(t->vm, (uint64_t)count * sizeof *in);
    return give_int(result, (int32_t)multiply_add(out, in, count, (uint32_t)args[4].i));
}

// implMultiplyToLen(x, x_count, y, y_count, product), when the caller supplies the product's array.
static bool big_multiply(Thread *t, const Value *args, Value *result) {
    const int32_t x_count = args[1].i, y_count = args[3].i;
    const uint32_t *x = ELEMENTS_AT(uint32_t, t->vm, args[0].ref, 0, x_count);
    const uint32_t *y = ELEMENTS_AT(uint32_t, t->vm, args[2].ref, 0, y_count);
    uint32_t *low = ELEMENTS_AT(uint32_t, t->vm, args[4].ref, x_count, y_count);
    if (!x || !y || !low || x_count == 0 || args[4].ref == args[0].ref || args[4].ref == args[2].ref) return false;
    uint32_t *product = low - x_count;
    memset(low, 0, (size_t)y_count * sizeof *low);
    for (int32_t i = x_count - 1; i >= 0; i--) product[i] = multiply_add(product + i + 1, y, y_count, x[i]);
    clock_add_bytes(t->vm, (uint64_t)x_count * (uint64_t)y_count * sizeof *x);
    *result = args[4];
    return true;
}

static const Native integer_intrinsics[] = {
    INTRINSIC("numberOfLeadingZeros", "(I)I", int_leading_zeros),
    INTRINSIC("numberOfTrailingZeros", "(I)I", int_trailing_zeros),
    INTRINSIC("bitCount", "(I)I", int_bit_count),
    INTRINSIC("reverseBytes", "(I)I", int_reverse_bytes),
    {0},
};

static const Native long_intrinsics[] = {
    INTRINSIC("numberOfLeadingZeros", "(J)I", long_leading_zeros),
    INTRINSIC("numberOfTrailingZeros", "(J)I", long_trailing_zeros),
    INTRINSIC("bitCount", "(J)I", long_bit_count),
    INTRINSIC("reverseBytes", "(J)J", long_reverse_bytes),
    {0},
};

static const Native big_integer_intrinsics[] = {
    INTRINSIC("implMulAdd", "([I[IIII)I", big_multiply_add),
    INTRINSIC("implMultiplyToLen", "([II[II[I)[I", big_multiply),
    {0},
};

const NativeClass integer_intrinsics_family[] = {
    NATIVE_CLASS("java/lang/Integer", integer_intrinsics),
    NATIVE_CLASS("java/lang/Long", long_intrinsics),
    NATIVE_CLASS("java/math/BigInteger", big_integer_intrinsics),
    {0},
};
