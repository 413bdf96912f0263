// The library methods that Tenure does in C for speed. Each handles the ordinary case and leaves the rest, which is
// whatever throws or allocates, to the method's own code. One costs a single tick, so adding, removing or narrowing one
// takes a rule (schemas/rules.h). One that declines may be asked again, so it must leave no trace, not even on the
// clock.
#pragma once

#include "vm/natives/library.h"
#include "vm/natives/native.h"

#include <string.h>

// `count` elements of `width` bytes from `index` on, or NULL if the array is null or they do not all lie in it.
// A byte[] may be taken as chars.
static inline uint8_t *elements_at(const Vm *vm, Object *array, int32_t index, int32_t count, size_t width) {
    if (!array || (index | count) < 0) return NULL;
    const size_t size = (size_t)array_length(vm, array) << object_class(vm, array)->element_shift;
    if (((size_t)index + (size_t)count) * width > size) return NULL;
    return (uint8_t *)array + array_base(&vm->layout, width) + (size_t)index * width;
}

#define ELEMENTS_AT(Type, vm, array, index, count) ((Type *)elements_at(vm, array, index, count, sizeof(Type)))

// How many of the `size` bytes are equal before the first that differs. It gives the clock that work.
static inline size_t common_prefix(Vm *vm, const uint8_t *first, const uint8_t *second, size_t size) {
    size_t at = 0;
    while (size - at >= sizeof(uint64_t) && memcmp(first + at, second + at, sizeof(uint64_t)) == 0)
        at += sizeof(uint64_t);
    while (at < size && first[at] == second[at]) at++;
    clock_add_bytes(vm, at);
    return at;
}

static inline bool give_int(Value *result, int32_t value) {
    *result = value_int(value);
    return true;
}

static inline bool give_long(Value *result, int64_t value) {
    *result = value_long(value);
    return true;
}

// An update of state that threads may share is no single step where the schedule is searching for races.
static inline bool may_update_at_once(const Thread *t) { return !t->vm->natives->switches_at_accesses; }
