// How C tells the probes of the fields and elements that it reads or writes for the running thread.
// Call these at the deed, with no switch of threads in between. They only look.
#pragma once

#include "support/fatal.h"
#include "vm/model/object.h"

static inline void touch_bytes(const Vm *vm, const Object *object, const void *start, uint64_t size, bool writes) {
    if (UNLIKELY(vm->probes.at_touch) && object)
        vm->probes.at_touch(vm->current_thread, object, (uint64_t)((const uint8_t *)start - (const uint8_t *)object),
                            size, writes);
}

// These two do nothing for a NULL object.
static inline void touch_read(const Vm *vm, const Object *object, const void *start, uint64_t size) {
    touch_bytes(vm, object, start, size, false);
}

static inline void touch_written(const Vm *vm, const Object *object, const void *start, uint64_t size) {
    touch_bytes(vm, object, start, size, true);
}

// The field or element that starts at an offset.
static inline void touch_variable(const Vm *vm, const Object *object, uint64_t offset, bool writes) {
    touch_bytes(vm, object, (const uint8_t *)object + offset, 1, writes);
}

static inline void touch_elements(const Vm *vm, const Object *array, int32_t index, int32_t count, bool writes) {
    if (LIKELY(!vm->probes.at_touch)) return;
    const Class *cls = object_class(vm, array);
    vm->probes.at_touch(vm->current_thread, array, array_class_base(vm, cls) + ((uint64_t)index << cls->element_shift),
                        (uint64_t)count << cls->element_shift, writes);
}
