// The class library's performance counters. They lie in native memory, where no other process can read them.
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/natives/native.h"
#include "vm/scheduler/scheduler.h"

#include <string.h>

// A direct buffer of `size` bytes that starts with a copy of the first `used` of `bytes`.
static Value counter_new(Thread *t, int32_t size, const uint8_t *bytes, int32_t used) {
    NativeMemory *memory = t->vm->natives->memory;
    const uint64_t address = size < 0 ? 0 : native_memory_allocate(memory, (uint64_t)size);
    uint8_t *place = native_memory_at(memory, address, (uint64_t)size, NATIVE_WRITE);
    if (!place) {
        throw_new(t, CLASS_IllegalArgumentException, "no room for a counter of %d bytes", size);
        return value_none();
    }
    memcpy(place, bytes, (size_t)(used < size ? used : size));
    native_memory_store(memory, address, (uint64_t)(used < size ? used : size));
    return value_ref(direct_buffer_new(t, address, size));
}

static Value perf_create_long(Thread *t, const NativeArgs *args) {
    return counter_new(t, sizeof(int64_t), (const uint8_t *)arg_slot(args, 4), sizeof(int64_t));
}

static Value perf_create_byte_array(Thread *t, const NativeArgs *args) {
    if (!arg_require(t, args, 4)) return value_none();
    const Object *value = arg_object(args, 4);
    return counter_new(t, arg_int(args, 5), ARRAY_ELEMENTS(uint8_t, t->vm, value), array_length(t->vm, value));
}

static Value perf_attach(Thread *t, const NativeArgs *args IGNORED) {
    throw_new(t, CLASS_IllegalArgumentException, "Tenure cannot attach to the counters of a virtual machine");
    return value_none();
}

static Value perf_counter(Thread *t, const NativeArgs *args IGNORED) {
    clock_update(t->vm);
    return value_long(clock_uptime_nanos(t->vm));
}
static Value perf_frequency(Thread *t IGNORED, const NativeArgs *args IGNORED) {
    return value_long(1000 * NANOS_PER_MILLI);
}

static const Native perf_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    NATIVE("createLong", "(Ljava/lang/String;IIJ)Ljava/nio/ByteBuffer;", perf_create_long),
    NATIVE("createByteArray", "(Ljava/lang/String;II[BI)Ljava/nio/ByteBuffer;", perf_create_byte_array),
    NATIVE("attach", "(Ljava/lang/String;II)Ljava/nio/ByteBuffer;", perf_attach, .releases = IN_17),
    NATIVE("attach0", "(I)Ljava/nio/ByteBuffer;", perf_attach, .releases = SINCE_21),
    NATIVE("highResCounter", "()J", perf_counter),
    NATIVE("highResFrequency", "()J", perf_frequency),
    {0},
};

const NativeClass perf_family[] = {NATIVE_CLASS("jdk/internal/perf/Perf", perf_natives), {0}};
