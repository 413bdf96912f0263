// What the files of vm/runtime share. No other folder includes this.
#pragma once

#include "support/string_list.h"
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

typedef struct {
    char *key;
    ClassBytes value;
} AppendedClass;

enum { RESERVED_MESSAGES = 4, RESERVED_TRACED_ERRORS = 2 };

struct Runtime {
    const RuntimeUpcalls *upcalls;
    const NativeLibrary *library;
    PendingLoad *pending_loads;   // growable array
    ConstraintEntry *constraints; // hash maps
    JdkClassEntry *jdk_classes;
    BindingEntry *bindings;
    AppendedClass *appended_classes; // those that agents have given the boot loader, by name
    StringList appended_paths;       // the jars and folders that they come from
    bool searches_folders;           // some of those are folders, which the class library searches
    StringList native_prefixes;
    Handle plain_errors[RESERVED_MESSAGES];
    Handle traced_errors[RESERVED_TRACED_ERRORS];
    uint32_t traced_errors_used;
};
