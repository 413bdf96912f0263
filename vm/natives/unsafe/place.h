// Where an Unsafe access lands. Java names a place by a base and an offset; with a null base, the offset is an address
// in native memory. An access that would fault in a real process, forge a reference or damage the heap is refused.
// Any byte of an object may be read as a primitive. Only throw_bad_access collects.
#pragma once

#include "support/containers.h"
#include "vm/host/native_memory.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"

// Whether any of these bytes belong to a reference field, static ones included.
static inline bool overlaps_reference_field(const Vm *vm, const Object *base, uint64_t offset, uint64_t size) {
    const Class *cls = object_class(vm, base);
    const uint64_t width = vm->layout.reference_size;
    if (cls->is_mirror_class && offset + size > cls->instance_size) {
        return offset < cls->instance_size + mirror_class(vm, base)->static_reference_count * width;
    }
    for (ptrdiff_t i = 0; i < arrlen(cls->reference_offsets); i++) {
        if (cls->reference_offsets[i] + width > offset) return cls->reference_offsets[i] < offset + size;
    }
    return false;
}

static inline bool lies_within(const Vm *vm, const Object *base, uint64_t offset, uint64_t size) {
    const uint64_t end = object_size(vm, base);
    return offset <= end && size <= end - offset;
}

static inline bool is_reference_place(const Vm *vm, const Object *base, uint64_t offset) {
    const uint64_t width = vm->layout.reference_size;
    if (!base || offset & (width - 1)) return false;
    const Class *cls = object_class(vm, base);
    if (!class_is_array(cls)) return offset <= UINT32_MAX && overlaps_reference_field(vm, base, offset, width);
    return cls->element_type == TYPE_REFERENCE &&
           (offset - array_class_base(vm, cls)) >> cls->element_shift < (uint64_t)array_length(vm, base);
}

static inline bool may_overwrite(const Vm *vm, const Object *base, uint64_t offset, uint64_t size) {
    const Class *cls = object_class(vm, base);
    if (class_is_array(cls)) return cls->element_type != TYPE_REFERENCE && offset >= array_class_base(vm, cls);
    // All but one of the primitive fields of a Class are the VM's own.
    if (cls->is_mirror_class && offset == vm->jdk.offsets[FIELD_Class_classRedefinedCount])
        return size <= sizeof(int32_t);
    const uint64_t first = cls->is_mirror_class ? cls->instance_size : vm->layout.header_size;
    return offset >= first && !overlaps_reference_field(vm, base, offset, size);
}

// A copy of the object's first two words, as the release's HotSpot would have them. It lasts until the next call.
uint8_t *shown_header(const Vm *vm, const Object *object);

// The bytes of primitives at a place, or NULL.
static inline uint8_t *primitive_place(const Vm *vm, Object *base, uint64_t offset, uint64_t size,
                                       NativeAccess access) {
    if (!base) return native_memory_at(vm->natives->memory, offset, size, access);
    if (!lies_within(vm, base, offset, size)) return NULL;
    if (UNLIKELY(offset < sizeof base->mark) && access == NATIVE_READ && size <= sizeof base->mark)
        return shown_header(vm, base) + offset;
    return access == NATIVE_READ || may_overwrite(vm, base, offset, size) ? (uint8_t *)base + offset : NULL;
}

// Completes a write to such a place. False for a fault.
static inline bool primitive_place_store(const Vm *vm, const Object *base, uint64_t offset, uint64_t size) {
    return base || native_memory_store(vm->natives->memory, offset, size);
}

// Leaves InternalError pending.
void throw_bad_access(Thread *t, const Object *base, uint64_t offset);
