// Unsafe's blocks of native memory and its bulk operations. The class library has checked that no size is negative.
#include "vm/foreign/foreign.h"
#include "vm/natives/unsafe/place.h"
#include "vm/scheduler/scheduler.h"
#include "vm/tracking/tracking.h"

#include <inttypes.h>
#include <string.h>

static Value unsafe_allocate(Thread *t, const NativeArgs *args) {
    const uint64_t size = (uint64_t)arg_long(args, 1), address = native_memory_allocate(t->vm->natives->memory, size);
    if (address && t->vm->tracker) track_acquire(t->vm, RESOURCE_UNSAFE, address, size);
    return (Value){.bits = address};
}

static Value unsafe_reallocate(Thread *t, const NativeArgs *args) {
    const uint64_t before = (uint64_t)arg_long(args, 1), size = (uint64_t)arg_long(args, 2);
    const uint64_t address = native_memory_reallocate(t->vm->natives->memory, before, size);
    if (address && t->vm->tracker) {
        track_dispose(t->vm, RESOURCE_UNSAFE, before);
        track_acquire(t->vm, RESOURCE_UNSAFE, address, size);
    }
    return (Value){.bits = address};
}

static Value unsafe_free(Thread *t, const NativeArgs *args) {
    const uint64_t address = (uint64_t)arg_long(args, 1);
    if (!native_memory_free(t->vm->natives->memory, address) && !foreign_free_memory(t, address)) {
        throw_new(t, CLASS_InternalError, "no block of native memory starts at 0x%" PRIx64, address);
    } else if (t->vm->tracker) {
        track_dispose(t->vm, RESOURCE_UNSAFE, address);
    }
    return value_none();
}

// The bytes at the base and offset that are arguments `n` and `n + 1`. NULL with an exception pending.
static uint8_t *arg_place(Thread *t, const NativeArgs *args, int32_t n, size_t size, NativeAccess access) {
    const uint64_t offset = (uint64_t)arg_long(args, n + 1);
    uint8_t *place = primitive_place(t->vm, arg_object(args, n), offset, size, access);
    if (!place) throw_bad_access(t, arg_object(args, n), offset);
    if (place && offset >= t->vm->layout.header_size)
        touch_bytes(t->vm, arg_object(args, n), place, size, access != NATIVE_READ);
    return place;
}

// Completes the write to such a place.
static Value store(Thread *t, const NativeArgs *args, int32_t n, size_t size) {
    const uint64_t offset = (uint64_t)arg_long(args, n + 1);
    clock_add_bytes(t->vm, size);
    if (!primitive_place_store(t->vm, arg_object(args, n), offset, size)) throw_bad_access(t, NULL, offset);
    return value_none();
}

static Value unsafe_set_memory(Thread *t, const NativeArgs *args) {
    const size_t size = (size_t)arg_long(args, 3);
    uint8_t *place = arg_place(t, args, 1, size, NATIVE_WRITE);
    if (!place) return value_none();
    memset(place, arg_int(args, 4), size);
    return store(t, args, 1, size);
}

// Returns the destination, or NULL with an exception pending.
static uint8_t *copy_memory(Thread *t, const NativeArgs *args) {
    const size_t size = (size_t)arg_long(args, 5);
    const uint8_t *from = arg_place(t, args, 1, size, NATIVE_READ);
    uint8_t *to = from ? arg_place(t, args, 3, size, NATIVE_WRITE) : NULL;
    if (to) memmove(to, from, size);
    return to;
}

static Value unsafe_copy_memory(Thread *t, const NativeArgs *args) {
    return copy_memory(t, args) ? store(t, args, 3, (size_t)arg_long(args, 5)) : value_none();
}

static void reverse_bytes(uint8_t *bytes, int64_t count) {
    for (int64_t low = 0, high = count - 1; low < high; low++, high--) {
        const uint8_t swapped = bytes[low];
        bytes[low] = bytes[high];
        bytes[high] = swapped;
    }
}

static Value unsafe_copy_swap_memory(Thread *t, const NativeArgs *args) {
    uint8_t *to = copy_memory(t, args);
    const int64_t size = arg_long(args, 5), element = arg_long(args, 6);
    for (int64_t at = 0; to && at + element <= size; at += element) reverse_bytes(to + at, element);
    return to ? store(t, args, 3, (size_t)size) : value_none();
}

static const Native unsafe_natives[] = {
    NATIVE("allocateMemory0", "(J)J", unsafe_allocate),
    NATIVE("reallocateMemory0", "(JJ)J", unsafe_reallocate),
    NATIVE("freeMemory0", "(J)V", unsafe_free),
    NATIVE("setMemory0", "(Ljava/lang/Object;JJB)V", unsafe_set_memory),
    NATIVE("copyMemory0", "(Ljava/lang/Object;JLjava/lang/Object;JJ)V", unsafe_copy_memory),
    NATIVE("copySwapMemory0", "(Ljava/lang/Object;JLjava/lang/Object;JJJ)V", unsafe_copy_swap_memory),
    {0},
};

const NativeClass unsafe_memory_family[] = {
    NATIVE_CLASS("jdk/internal/misc/Unsafe", unsafe_natives),
    {0},
};
