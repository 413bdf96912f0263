// What a class is to a census. The insides of a collection are one step of a path, and hold nothing in their own name.
#pragma once

#include "support/fatal.h"
#include "vm/tracking/hooks.h"

typedef enum {
    ROLE_UNKNOWN,
    ROLE_ORDINARY,
    ROLE_COLLECTION,
    ROLE_PART, // of a collection: a node, an entry, a segment
    ROLE_ARRAY,
    ROLE_WRAPPER, // it only stands for what it points to: a string, a reference, an atomic, a lambda
} Role;

Role role_find(const Vm *vm, const Class *cls);

static inline Role role_of(const Vm *vm, const Class *cls) {
    if (UNLIKELY(cls->tracking->role == ROLE_UNKNOWN)) cls->tracking->role = (uint8_t)role_find(vm, cls);
    return (Role)cls->tracking->role;
}

// Whether an object that is reached from a collection, or from a part of one, is a part of it too and not an element.
bool role_continues_collection(Role from, Role to);
