// What the files of vm/runtime share. No other folder includes this.
#pragma once

#include "vm/runtime/binding.h"
#include "vm/runtime/pending_loads.h"
#include "vm/runtime/runtime.h"

// Loaders that must all see the same class under one name.
typedef struct {
    Class *cls;       // NULL until one of them has loaded it
    Loader **loaders; // growable array
} Constraint;

typedef struct {
    const Symbol *key;
    Constraint *value; // growable array
} ConstraintEntry;

typedef struct {
    const Symbol *key;
    JdkClass value;
} JdkClassEntry;

typedef struct {
    const Symbol *key;
    const Native **value; // growable array of tables
} BindingEntry;

enum { RESERVED_MESSAGES = 4, RESERVED_TRACED_ERRORS = 2 };

struct Runtime {
    const RuntimeUpcalls *upcalls;
    PendingLoad *pending_loads;   // growable array
    ConstraintEntry *constraints; // hash maps
    JdkClassEntry *jdk_classes;
    BindingEntry *bindings;
    Handle plain_errors[RESERVED_MESSAGES];
    Handle traced_errors[RESERVED_TRACED_ERRORS];
    uint32_t traced_errors_used;
};
