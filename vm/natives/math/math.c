// java.lang.StrictMath, and the methods of java.lang.Math that only pass their arguments on to it.
// All are intrinsics, so a call costs one tick and no frame.
#include "vm/math/strict_math.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"

// BINARY takes the name in Java and the one in vm/math.
// clang-format off
#define FUNCTION_LIST(UNARY, BINARY) \
    UNARY(sin) UNARY(cos) UNARY(tan) UNARY(asin) UNARY(acos) UNARY(atan) UNARY(sinh) UNARY(cosh) UNARY(tanh) \
    UNARY(log) UNARY(log10) UNARY(log1p) UNARY(exp) UNARY(expm1) UNARY(sqrt) \
    BINARY(atan2, atan2) BINARY(pow, pow) BINARY(IEEEremainder, remainder)
// clang-format on

#define AS_UNARY_FUNCTION(name)                                            \
    static bool math_##name(Thread *t, const Value *args, Value *result) { \
        (void)t;                                                           \
        *result = value_double(strict_##name(args[0].d));                  \
        return true;                                                       \
    }
#define AS_BINARY_FUNCTION(java_name, name)                                \
    static bool math_##name(Thread *t, const Value *args, Value *result) { \
        (void)t;                                                           \
        *result = value_double(strict_##name(args[0].d, args[2].d));       \
        return true;                                                       \
    }
FUNCTION_LIST(AS_UNARY_FUNCTION, AS_BINARY_FUNCTION)

#define AS_UNARY_ENTRY(name) INTRINSIC(#name, "(D)D", math_##name),
#define AS_BINARY_ENTRY(java_name, name) INTRINSIC(#java_name, "(DD)D", math_##name),
static const Native math_natives[] = {FUNCTION_LIST(AS_UNARY_ENTRY, AS_BINARY_ENTRY){0}};

const NativeClass math_family[] = {
    NATIVE_CLASS("java/lang/StrictMath", math_natives),
    NATIVE_CLASS("java/lang/Math", math_natives),
    {0},
};
