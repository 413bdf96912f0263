// Intrinsics that fill and compare arrays of primitives.
#include "vm/natives/intrinsics/intrinsic.h"

#include <string.h>

#define DEFINE_FILL(word, Type)                                                                   \
    static bool fill_##word##_range(Thread *t, const Value *args, Value *result IGNORED) {        \
        if (args[1].i < 0 || args[2].i < args[1].i || !may_update_at_once(t)) return false;       \
        const int32_t count = args[2].i - args[1].i;                                              \
        const Type value = (Type)args[3].bits;                                                    \
        Type *elements = ELEMENTS_AT(Type, t->vm, args[0].ref, args[1].i, count);                 \
        for (int32_t i = 0; elements && i < count; i++) elements[i] = value;                      \
        if (elements) clock_add_bytes(t->vm, (uint64_t)count * sizeof(Type));                     \
        if (elements) touch_elements(t->vm, args[0].ref, args[1].i, count, true);                 \
        return elements != NULL;                                                                  \
    }                                                                                             \
    static bool fill_##word(Thread *t, const Value *args, Value *result) {                        \
        if (!args[0].ref) return false;                                                           \
        const Value length = value_int(array_length(t->vm, args[0].ref));                         \
        return fill_##word##_range(t, (Value[]){args[0], value_int(0), length, args[1]}, result); \
    }

DEFINE_FILL(bytes, uint8_t)
DEFINE_FILL(shorts, uint16_t)
DEFINE_FILL(ints, uint32_t)
DEFINE_FILL(longs, uint64_t)

// The index of the first element that differs, or -1. The arrays have one type.
static bool mismatch(Vm *vm, Object *a, int32_t a_index, Object *b, int32_t b_index, int32_t count, Value *result) {
    if (!a) return false;
    const uint8_t shift = object_class(vm, a)->element_shift;
    const uint8_t *first = elements_at(vm, a, a_index, count, (size_t)1 << shift);
    const uint8_t *second = elements_at(vm, b, b_index, count, (size_t)1 << shift);
    if (!first || !second) return false;
    const size_t size = (size_t)count << shift, at = common_prefix(vm, first, second, size);
    touch_read(vm, a, first, at + (at < size));
    touch_read(vm, b, second, at + (at < size));
    return give_int(result, at == size ? -1 : (int32_t)(at >> shift));
}

static bool mismatch_from_start(Thread *t, const Value *args, Value *result) {
    return mismatch(t->vm, args[0].ref, 0, args[1].ref, 0, args[2].i, result);
}

static bool mismatch_in_ranges(Thread *t, const Value *args, Value *result) {
    return mismatch(t->vm, args[0].ref, args[1].i, args[2].ref, args[3].i, args[4].i, result);
}

// `L` is the element's descriptor.
#define FILL(L, word) \
    INTRINSIC("fill", "([" L L ")V", fill_##word), INTRINSIC("fill", "([" L "II" L ")V", fill_##word##_range)
#define MISMATCH(L)                                                 \
    INTRINSIC("mismatch", "([" L "[" L "I)I", mismatch_from_start), \
        INTRINSIC("mismatch", "([" L "I[" L "II)I", mismatch_in_ranges)

static const Native arrays_intrinsics[] = {
    FILL("Z", bytes),  FILL("B", bytes), FILL("C", shorts),
    FILL("S", shorts), FILL("I", ints),  FILL("F", ints),
    FILL("J", longs),  FILL("D", longs), {0},
};

static const Native support_intrinsics[] = {
    MISMATCH("B"), MISMATCH("C"), MISMATCH("S"), MISMATCH("I"), MISMATCH("J"), {0},
};

const NativeClass array_intrinsics_family[] = {
    NATIVE_CLASS("java/util/Arrays", arrays_intrinsics),
    NATIVE_CLASS("jdk/internal/util/ArraysSupport", support_intrinsics),
    {0},
};
