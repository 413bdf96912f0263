// Unsafe's reads, writes and atomic updates. One OS thread runs Java, so every access is volatile and fences are free.
#include "vm/natives/unsafe/place.h"
#include "vm/scheduler/scheduler.h"

#include <string.h>

// The argument slots of every access. A second operand follows the first.
enum { SLOT_BASE = 1, SLOT_OFFSET = 2, SLOT_OPERAND = 4 };

typedef enum { GET, PUT, COMPARE_AND_SET, COMPARE_AND_EXCHANGE, GET_AND_SET, GET_AND_ADD } Operation;

#define SPECIALIZED static inline __attribute__((always_inline))

SPECIALIZED uint32_t width_of(BasicType type) {
    if (type == TYPE_BOOLEAN || type == TYPE_BYTE) return 1;
    if (type == TYPE_CHAR || type == TYPE_SHORT) return 2;
    return type == TYPE_INT ? 4 : 8;
}

SPECIALIZED Value primitive_load(const uint8_t *place, BasicType type) {
    Value value = value_none();
    memcpy(&value, place, width_of(type));
    if (type == TYPE_BOOLEAN) return value_bool(value.bits);
    if (type == TYPE_BYTE) return value_int((int8_t)value.bits);
    return type == TYPE_SHORT ? value_int((int16_t)value.bits) : value;
}

SPECIALIZED void tell_probe(Thread *t, const Object *base, bool writes) {
    if (UNLIKELY(t->vm->probes.at_unsafe_access)) t->vm->probes.at_unsafe_access(t, base, writes);
}

// A float goes as an int and a double as a long. A place that is refused counts as a fault.
SPECIALIZED NativeOutcome attempt(Thread *t, const Value *args, Value *result, Operation operation, BasicType type) {
    Object *base = args[SLOT_BASE].ref;
    const uint64_t offset = args[SLOT_OFFSET].bits;
    const NativeAccess access = operation == GET ? NATIVE_READ : operation == PUT ? NATIVE_WRITE : NATIVE_UPDATE;
    uint8_t *place = NULL;
    if (type != TYPE_REFERENCE) {
        place = primitive_place(t->vm, base, offset, width_of(type), access);
    }
    if (type == TYPE_REFERENCE ? !is_reference_place(t->vm, base, offset) : !place) return NATIVE_FAULT;
    const Value old = place ? primitive_load(place, type) : value_ref(object_load_ref(t->vm, base, offset));
    if (operation != PUT) *result = old;
    if (operation != PUT) tell_probe(t, base, false);
    if (operation == GET) return NATIVE_DONE;

    Value value = args[SLOT_OPERAND];
    if (operation == COMPARE_AND_SET || operation == COMPARE_AND_EXCHANGE) {
        const bool matches = type == TYPE_INT ? old.i == value.i : old.bits == value.bits;
        const Value replacement = args[SLOT_OPERAND + basic_type_slots(type)];
        if (operation == COMPARE_AND_SET) *result = value_bool(matches);
        if (!matches) return NATIVE_DONE;
        value = replacement;
    }
    if (operation == GET_AND_ADD) value.bits += old.bits;
    tell_probe(t, base, true);
    if (!place) {
        object_store_ref(t, base, offset, value.ref);
        return NATIVE_DONE;
    }
    if (access == NATIVE_UPDATE && !base && native_memory_is_shared(t->vm->natives->memory, offset))
        return native_memory_replace(t->vm->natives->memory, offset, width_of(type), value.bits);
    memcpy(place, &value, width_of(type));
    return primitive_place_store(t->vm, base, offset, width_of(type)) ? NATIVE_DONE : NATIVE_FAULT;
}

// The result may take the place of an argument, so it is given only at the end.
SPECIALIZED bool perform(Thread *t, const Value *args, Value *result, Operation operation, BasicType type) {
    Value answer = value_none();
    NativeOutcome outcome;
    do outcome = attempt(t, args, &answer, operation, type);
    while (outcome == NATIVE_CHANGED);
    if (outcome == NATIVE_DONE && operation != PUT) *result = answer;
    return outcome == NATIVE_DONE;
}

static Value perform_preemptibly(Thread *t, const NativeArgs *args, Operation operation, BasicType type) {
    const Probes *probes = &t->vm->probes;
    if (t->vm->natives->switches_at_accesses)
        probes->before_unsafe_access(t, (Handle){&args->slots[SLOT_BASE].ref}, args->slots[SLOT_OFFSET].bits,
                                     operation != GET);
    Value result = value_none();
    if (!thread_has_exception(t) && !perform(t, args->slots, &result, operation, type)) {
        throw_bad_access(t, args->slots[SLOT_BASE].ref, args->slots[SLOT_OFFSET].bits);
    }
    return result;
}

// An intrinsic cannot switch threads, so it stands aside for the schedules that preempt before an access.
#define DEFINE_INTRINSIC(name, operation, type)                                                    \
    static bool name(Thread *t, const Value *args, Value *result) {                                \
        return !t->vm->natives->switches_at_accesses && perform(t, args, result, operation, type); \
    }
#define DEFINE_NATIVE(name, operation, type)                        \
    DEFINE_INTRINSIC(name, operation, type)                         \
    static Value name##_native(Thread *t, const NativeArgs *args) { \
        return perform_preemptibly(t, args, operation, type);       \
    }
#define DEFINE_PLAIN(word, type)         \
    DEFINE_NATIVE(get_##word, GET, type) \
    DEFINE_NATIVE(put_##word, PUT, type)
#define DEFINE_ATOMIC(word, type)                                          \
    DEFINE_PLAIN(word, type)                                               \
    DEFINE_NATIVE(compare_and_set_##word, COMPARE_AND_SET, type)           \
    DEFINE_NATIVE(compare_and_exchange_##word, COMPARE_AND_EXCHANGE, type) \
    DEFINE_INTRINSIC(get_and_set_##word, GET_AND_SET, type)

DEFINE_PLAIN(boolean, TYPE_BOOLEAN)
DEFINE_PLAIN(byte, TYPE_BYTE)
DEFINE_PLAIN(char, TYPE_CHAR)
DEFINE_PLAIN(short, TYPE_SHORT)
DEFINE_ATOMIC(int, TYPE_INT)
DEFINE_ATOMIC(long, TYPE_LONG)
DEFINE_ATOMIC(reference, TYPE_REFERENCE)
DEFINE_INTRINSIC(get_and_add_int, GET_AND_ADD, TYPE_INT)
DEFINE_INTRINSIC(get_and_add_long, GET_AND_ADD, TYPE_LONG)

static bool fence(Thread *t IGNORED, const Value *args IGNORED, Value *result IGNORED) { return true; }

// `L` is the type's descriptor. The methods with only an intrinsic are written in Java, on top of the native ones.
#define PLACE "(Ljava/lang/Object;J"
#define BOTH(name, descriptor, function) NATIVE(name, descriptor, function##_native, .intrinsic = (function))
// clang-format off
#define PLAIN(Type, L, word)                                                       \
    BOTH("get" Type, PLACE ")" L, get_##word),                                     \
    BOTH("get" Type "Volatile", PLACE ")" L, get_##word),                          \
    INTRINSIC("get" Type "Acquire", PLACE ")" L, get_##word),                      \
    INTRINSIC("get" Type "Opaque", PLACE ")" L, get_##word),                       \
    BOTH("put" Type, PLACE L ")V", put_##word),                                    \
    BOTH("put" Type "Volatile", PLACE L ")V", put_##word),                         \
    INTRINSIC("put" Type "Release", PLACE L ")V", put_##word),                     \
    INTRINSIC("put" Type "Opaque", PLACE L ")V", put_##word)
#define UNALIGNED(Type, L, word)                                                   \
    INTRINSIC("get" Type "Unaligned", PLACE ")" L, get_##word),                    \
    INTRINSIC("put" Type "Unaligned", PLACE L ")V", put_##word)
#define ATOMIC(Type, L, word)                                                      \
    PLAIN(Type, L, word),                                                          \
    BOTH("compareAndSet" Type, PLACE L L ")Z", compare_and_set_##word),            \
    BOTH("compareAndExchange" Type, PLACE L L ")" L, compare_and_exchange_##word), \
    INTRINSIC("weakCompareAndSet" Type, PLACE L L ")Z", compare_and_set_##word),   \
    INTRINSIC("getAndSet" Type, PLACE L ")" L, get_and_set_##word)
// clang-format on

static const Native unsafe_natives[] = {
    PLAIN("Boolean", "Z", boolean),
    PLAIN("Byte", "B", byte),
    PLAIN("Char", "C", char),
    PLAIN("Short", "S", short),
    PLAIN("Float", "F", int),
    PLAIN("Double", "D", long),
    ATOMIC("Int", "I", int),
    ATOMIC("Long", "J", long),
    ATOMIC("Reference", "Ljava/lang/Object;", reference),
    UNALIGNED("Char", "C", char),
    UNALIGNED("Short", "S", short),
    UNALIGNED("Int", "I", int),
    UNALIGNED("Long", "J", long),
    INTRINSIC("getAndAddInt", "(Ljava/lang/Object;JI)I", get_and_add_int),
    INTRINSIC("getAndAddLong", "(Ljava/lang/Object;JJ)J", get_and_add_long),
    INTRINSIC("loadFence", "()V", fence),
    INTRINSIC("storeFence", "()V", fence),
    INTRINSIC("fullFence", "()V", fence),
    {0},
};

const NativeClass unsafe_access_family[] = {NATIVE_CLASS("jdk/internal/misc/Unsafe", unsafe_natives), {0}};
