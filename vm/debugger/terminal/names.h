// What the names that a user types stand for. Nothing here collects.
#pragma once

#include "vm/debugger/engine/variables.h"

typedef struct {
    char *name;
    BasicType type;
    bool is_readable;
    Value value;
} Local;

// The variables in scope, as a growable array. Without `javac -g` they are `this`, argN and localN.
Local *locals_of(const Thread *t, StackWalk walk);
void locals_free(Local *locals);

// The loaded class that code in `from`, which may be NULL, would most likely mean; or NULL.
Class *class_named(const Vm *vm, const Class *from, const char *name);
// The class that a nested one lies in, or NULL.
Class *class_around(const Vm *vm, const Class *cls);
