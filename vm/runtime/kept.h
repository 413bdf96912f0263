// The objects that a class keeps alive: its resolved constants, the targets of its call sites, and remembered errors.
// They lie in an array that hangs from its mirror, and are named by numbers from 1.
#pragma once

#include "support/fatal.h"
#include "vm/model/object.h"

// Returns the object's number, or 0 with OutOfMemoryError pending. May collect.
uint32_t class_keep(Thread *t, Class *cls, Handle object);

static inline Object *class_kept(const Vm *vm, const Class *cls, uint32_t number) {
    CHECK(number >= 1 && number <= cls->kept_count, "%s keeps no object %u", cls->name->text, number);
    return array_load_ref(vm, JDK_REF(vm, cls->mirror, Class_constants), (int32_t)number - 1);
}

// If a LinkageError is pending and `*failure` is 0, keeps the error and stores its number there. May collect.
void class_keep_failure(Thread *t, Class *cls, uint32_t *failure);
// Throws a new error like a kept one. Returns false.
bool throw_kept_failure(Thread *t, const Class *cls, uint32_t failure, bool with_cause);
