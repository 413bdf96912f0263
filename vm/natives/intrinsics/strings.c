// Intrinsics that read a String, or a StringBuilder and append to one.
#include "vm/natives/intrinsics/intrinsic.h"

#include <string.h>
#include <sys/param.h>

typedef struct {
    uint8_t *bytes;
    int32_t size; // in bytes
    uint8_t coder;
} Text;

static inline Text text_of(const Vm *vm, const Object *string) {
    Object *value = JDK_REF(vm, string, String_value);
    const uint8_t coder = JDK_VALUE(const uint8_t, vm, string, String_coder);
    // Only Unsafe can make a String with no array.
    return value ? (Text){ARRAY_ELEMENTS(uint8_t, vm, value), array_length(vm, value), coder} : (Text){0};
}

static inline uint16_t text_char(Text text, int32_t index) {
    return text.coder == CODER_LATIN1 ? text.bytes[index] : ((const uint16_t *)text.bytes)[index];
}

static bool length(Thread *t, const Value *args, Value *result) {
    const Text text = text_of(t->vm, args[0].ref);
    return text.bytes && give_int(result, text.size >> text.coder);
}

static bool char_at(Thread *t, const Value *args, Value *result) {
    const Text text = text_of(t->vm, args[0].ref);
    return (uint32_t)args[1].i < (uint32_t)text.size >> text.coder && give_int(result, text_char(text, args[1].i));
}

static bool hash_code(Thread *t, const Value *args, Value *result) {
    int32_t *cached = &JDK_VALUE(int32_t, t->vm, args[0].ref, String_hash);
    if (*cached == 0) {
        const Text text = text_of(t->vm, args[0].ref);
        uint32_t hash = 0;
        for (int32_t i = 0; i < text.size >> text.coder; i++) hash = 31 * hash + text_char(text, i);
        if (hash == 0) return false; // the method has another way to remember that
        clock_add_bytes(t->vm, (uint64_t)text.size * sizeof hash);
        *cached = (int32_t)hash;
    }
    return give_int(result, *cached);
}

static inline bool same_bytes(Vm *vm, const uint8_t *first, const uint8_t *second, int32_t size) {
    enum { SHORT = 256 }; // memcmp is faster, but does not say how far it looked
    if (size <= SHORT) return memcmp(first, second, (size_t)size) == 0;
    return common_prefix(vm, first, second, (size_t)size) == (size_t)size;
}

static bool equals(Thread *t, const Value *args, Value *result) {
    const Object *self = args[0].ref, *other = args[1].ref;
    if (self == other || !other || object_class(t->vm, other) != object_class(t->vm, self))
        return give_int(result, self == other);
    const Text a = text_of(t->vm, self), b = text_of(t->vm, other);
    if (!a.bytes || !b.bytes) return false;
    return give_int(result, a.coder == b.coder && a.size == b.size && same_bytes(t->vm, a.bytes, b.bytes, a.size));
}

// The receiver and a String argument, if both are Latin-1.
static inline bool latin1_pair(const Vm *vm, const Value *args, Text *self, Text *other) {
    if (!args[1].ref) return false;
    *self = text_of(vm, args[0].ref);
    *other = text_of(vm, args[1].ref);
    return self->bytes && other->bytes && (self->coder | other->coder) == CODER_LATIN1;
}

static bool compare_to(Thread *t, const Value *args, Value *result) {
    Text a, b;
    if (!latin1_pair(t->vm, args, &a, &b)) return false;
    const size_t size = (size_t)MIN(a.size, b.size), at = common_prefix(t->vm, a.bytes, b.bytes, size);
    return give_int(result, at < size ? a.bytes[at] - b.bytes[at] : a.size - b.size);
}

static bool starts_with_at(Thread *t, const Value *args, Value *result) {
    Text text, prefix;
    if (!latin1_pair(t->vm, args, &text, &prefix)) return false;
    const int32_t at = args[2].i;
    const bool fits = at >= 0 && at <= text.size - prefix.size;
    return give_int(result, fits && same_bytes(t->vm, text.bytes + at, prefix.bytes, prefix.size));
}

// The outcome of a search that went from the index `from` towards `limit`.
static inline bool give_found(Thread *t, Value *result, Text text, const uint8_t *found, int32_t from, int32_t limit) {
    const int32_t index = found ? (int32_t)(found - text.bytes) : -1;
    clock_add_bytes(t->vm, (uint64_t)abs((found ? index : limit) - from));
    return give_int(result, index);
}

static bool index_of_string(Thread *t, const Value *args, Value *result) {
    Text text, part;
    if (!latin1_pair(t->vm, args, &text, &part)) return false;
    const uint8_t *found = memmem(text.bytes, (size_t)text.size, part.bytes, (size_t)part.size);
    return give_found(t, result, text, found, 0, text.size);
}

static bool index_of_char(Thread *t, const Value *args, Value *result) {
    const Text text = text_of(t->vm, args[0].ref);
    if (!text.bytes || text.coder != CODER_LATIN1 || (uint32_t)args[1].i > UINT8_MAX) return false;
    const int32_t from = MIN(MAX(args[2].i, 0), text.size);
    const uint8_t *found = memchr(text.bytes + from, args[1].i, (size_t)(text.size - from));
    return give_found(t, result, text, found, from, text.size);
}

static bool first_index_of_char(Thread *t, const Value *args, Value *result) {
    return index_of_char(t, (Value[]){args[0], args[1], value_int(0)}, result);
}

static bool last_index_of_char(Thread *t, const Value *args, Value *result) {
    const Text text = text_of(t->vm, args[0].ref);
    if (!text.bytes || text.coder != CODER_LATIN1 || (uint32_t)args[1].i > UINT8_MAX) return false;
    const int32_t end = MAX(MIN(args[2].i, text.size - 1) + 1, 0);
    const uint8_t *found = memrchr(text.bytes, args[1].i, (size_t)end);
    return give_found(t, result, text, found, end, 0);
}

// Adds `count` Latin-1 characters to a Latin-1 builder that has room, and returns where they go; or else NULL.
static inline uint8_t *builder_extend(Thread *t, Object *builder, int32_t count) {
    const Vm *vm = t->vm;
    if (!may_update_at_once(t) || JDK_VALUE(const uint8_t, vm, builder, Builder_coder) != CODER_LATIN1) return NULL;
    int32_t *used = &JDK_VALUE(int32_t, vm, builder, Builder_count);
    uint8_t *end = ELEMENTS_AT(uint8_t, vm, JDK_REF(vm, builder, Builder_value), *used, count);
    if (!end) return NULL;
    touch_written(vm, builder, used, sizeof *used);
    *used += count;
    return end;
}

static bool append_char(Thread *t, const Value *args, Value *result) {
    uint8_t *end = (uint32_t)args[1].i <= UINT8_MAX ? builder_extend(t, args[0].ref, 1) : NULL;
    if (!end) return false;
    *end = (uint8_t)args[1].i;
    *result = args[0];
    return true;
}

static bool append_string(Thread *t, const Value *args, Value *result) {
    const Text text = args[1].ref ? text_of(t->vm, args[1].ref) : (Text){0};
    uint8_t *end = text.bytes && text.coder == CODER_LATIN1 ? builder_extend(t, args[0].ref, text.size) : NULL;
    if (!end) return false;
    memcpy(end, text.bytes, (size_t)text.size);
    clock_add_bytes(t->vm, (uint64_t)text.size);
    *result = args[0];
    return true;
}

static const Native string_intrinsics[] = {
    INTRINSIC("length", "()I", length),
    INTRINSIC("charAt", "(I)C", char_at),
    INTRINSIC("hashCode", "()I", hash_code),
    INTRINSIC("equals", "(Ljava/lang/Object;)Z", equals),
    INTRINSIC("compareTo", "(Ljava/lang/String;)I", compare_to),
    INTRINSIC("startsWith", "(Ljava/lang/String;I)Z", starts_with_at),
    INTRINSIC("indexOf", "(Ljava/lang/String;)I", index_of_string),
    INTRINSIC("indexOf", "(II)I", index_of_char),
    INTRINSIC("indexOf", "(I)I", first_index_of_char, .releases = SINCE_25),
    INTRINSIC("lastIndexOf", "(II)I", last_index_of_char),
    {0},
};

static const Native builder_intrinsics[] = {
    INTRINSIC("append", "(C)Ljava/lang/StringBuilder;", append_char),
    INTRINSIC("append", "(Ljava/lang/String;)Ljava/lang/StringBuilder;", append_string),
    {0},
};

const NativeClass string_intrinsics_family[] = {
    NATIVE_CLASS("java/lang/String", string_intrinsics),
    NATIVE_CLASS("java/lang/StringBuilder", builder_intrinsics),
    {0},
};
