// What a jobject is. It holds its kind, a place in a table and a serial number, so a stale or forged one is known for
// what it is. Nothing here collects.
#pragma once

#include "vm/model/graph.h"

typedef uint64_t JniRef; // 0 for null

// The values are those of jobjectRefType.
typedef enum { REF_INVALID, REF_LOCAL, REF_GLOBAL, REF_WEAK, REF_KINDS } RefKind;

typedef struct {
    Object *object;
    uint32_t serial; // 0 while it is free
} RefSlot;

typedef struct {
    RefSlot *slots;  // growable arrays
    int64_t *makers; // for each slot, the method_id of the method that it was made under, or 0
    uint32_t *unused;
} RefTable;

// These two start zeroed.
typedef struct {
    RefTable globals, weaks;
    uint32_t serial;
} References;

// Those of one platform thread, in nested scopes.
typedef struct {
    RefSlot *slots;   // growable arrays
    uint32_t *starts; // of each scope
} Locals;

void jni_references_free(References *references);

// `kind` is REF_LOCAL only inside a scope.
JniRef ref_new(Thread *t, RefKind kind, Object *object);
// REF_INVALID for 0 too.
RefKind ref_kind(Thread *t, JniRef ref);
// False if it is neither 0 nor valid on this thread. A weak one may give NULL.
bool ref_get(Thread *t, JniRef ref, Object **object);
// For a weak one that is valid. The tracker does not take it for a use.
Object *weak_ref_peek(const Vm *vm, JniRef ref);
// It is valid.
void ref_delete(Thread *t, JniRef ref);

// Returns the new scope's number.
size_t locals_open_scope(Locals *locals);
// Closes that scope, and those inside it.
void locals_close_scope(Thread *t, Locals *locals, size_t scope);
