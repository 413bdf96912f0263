// Lending C a copy of what lies in the heap.
#pragma once

#include "vm/model/object.h"

typedef struct {
    uint8_t *bytes; // valid until the next collection
    size_t size;
} Elements;

static inline Elements array_elements(const Vm *vm, Object *array) {
    const Class *cls = object_class(vm, array);
    return (Elements){(uint8_t *)array + array_class_base(vm, cls), (size_t)array_length(vm, array)
                                                                        << cls->element_shift};
}

// A critical region on an array of primitives. A thread's nested ones on one array share an address. What C changes
// reaches the array when the outermost ends, and what Java changes meanwhile is kept. Neither collects.
// Returns 0 if there is no room.
uint64_t critical_begin(Thread *t, Object *array);
// False if the thread has no region on that array.
bool critical_end(Thread *t, Object *array);
