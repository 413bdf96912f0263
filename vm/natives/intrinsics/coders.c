// Intrinsics that move characters between one byte and two. A copy takes a source and its index, a destination and its
// index, and a count.
#include "vm/natives/intrinsics/intrinsic.h"

static bool inflate(Thread *t, const Value *args, Value *result IGNORED) {
    const int32_t count = args[4].i;
    const uint8_t *from = ELEMENTS_AT(uint8_t, t->vm, args[0].ref, args[1].i, count);
    uint16_t *to = ELEMENTS_AT(uint16_t, t->vm, args[2].ref, args[3].i, count);
    if (!from || !to) return false;
    for (int32_t i = 0; i < count; i++) to[i] = from[i];
    touch_read(t->vm, args[0].ref, from, (uint64_t)count);
    touch_written(t->vm, args[2].ref, to, (uint64_t)count * sizeof *to);
    clock_add_bytes(t->vm, (uint64_t)count * sizeof *to);
    return true;
}

// Copies up to the first character above `limit`, and returns how many; -1 if a range is wrong.
static inline int32_t narrow(const Vm *vm, const Value *args, uint16_t limit) {
    const int32_t count = args[4].i;
    const uint16_t *from = ELEMENTS_AT(uint16_t, vm, args[0].ref, args[1].i, count);
    uint8_t *to = ELEMENTS_AT(uint8_t, vm, args[2].ref, args[3].i, count);
    if (!from || !to) return -1;
    int32_t done = 0;
    for (; done < count && from[done] <= limit; done++) to[done] = (uint8_t)from[done];
    touch_read(vm, args[0].ref, from, (uint64_t)done * sizeof *from);
    touch_written(vm, args[2].ref, to, (uint64_t)done);
    return done;
}

static inline bool give_narrowed(Thread *t, Value *result, int32_t count) {
    clock_add_bytes(t->vm, (uint64_t)count * sizeof(uint16_t));
    return give_int(result, count);
}

// What it answers for other text differs between updates. Their code starts by writing the same bytes again.
static bool compress(Thread *t, const Value *args, Value *result) {
    return args[4].i >= 0 && narrow(t->vm, args, UINT8_MAX) == args[4].i && give_narrowed(t, result, args[4].i);
}

static bool encode_ascii(Thread *t, const Value *args, Value *result) {
    const int32_t done = narrow(t->vm, args, INT8_MAX);
    return done >= 0 && give_narrowed(t, result, done);
}

static bool count_positives(Thread *t, const Value *args, Value *result) {
    const uint8_t *bytes = ELEMENTS_AT(uint8_t, t->vm, args[0].ref, args[1].i, args[2].i);
    if (!bytes) return false;
    int32_t at = 0;
    while (at < args[2].i && bytes[at] <= INT8_MAX) at++;
    touch_read(t->vm, args[0].ref, bytes, (uint64_t)at);
    clock_add_bytes(t->vm, (uint64_t)at);
    return give_int(result, at);
}

static bool has_negatives(Thread *t, const Value *args, Value *result) {
    const int32_t count = args[2].i;
    return count_positives(t, args, result) && give_int(result, result->i < count);
}

static bool get_char(Thread *t, const Value *args, Value *result) {
    const uint16_t *unit = ELEMENTS_AT(uint16_t, t->vm, args[0].ref, args[1].i, 1);
    return unit && give_int(result, *unit);
}

static bool put_char(Thread *t, const Value *args, Value *result IGNORED) {
    uint16_t *unit = ELEMENTS_AT(uint16_t, t->vm, args[0].ref, args[1].i, 1);
    if (unit) *unit = (uint16_t)args[2].i;
    return unit != NULL;
}

static const Native latin1_intrinsics[] = {
    INTRINSIC("inflate", "([BI[CII)V", inflate),
    INTRINSIC("inflate", "([BI[BII)V", inflate),
    {0},
};

static const Native utf16_intrinsics[] = {
    INTRINSIC("compress", "([CI[BII)I", compress),
    INTRINSIC("compress", "([BI[BII)I", compress),
    INTRINSIC("getChar", "([BI)C", get_char),
    INTRINSIC("putChar", "([BII)V", put_char),
    {0},
};

static const Native coding_intrinsics[] = {
    INTRINSIC("hasNegatives", "([BII)Z", has_negatives),
    INTRINSIC("countPositives", "([BII)I", count_positives, .releases = SINCE_21),
    INTRINSIC("implEncodeAsciiArray", "([CI[BII)I", encode_ascii),
    {0},
};

const NativeClass coder_intrinsics_family[] = {
    NATIVE_CLASS("java/lang/StringLatin1", latin1_intrinsics),
    NATIVE_CLASS("java/lang/StringUTF16", utf16_intrinsics),
    NATIVE_CLASS("java/lang/StringCoding", coding_intrinsics),
    {0},
};
