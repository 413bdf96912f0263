// Every strong root, with the name that a user knows it by.
#pragma once

#include "vm/tracking/census/tree.h"

// In the order in which they explain why an object is kept, as in a census.
typedef enum {
    RANK_PROGRAM_STATIC,
    RANK_PROGRAM_LOCAL,
    RANK_THREAD,
    RANK_JDK_STATIC,
    RANK_JNI_GLOBAL,
    RANK_JDK_LOCAL,
    RANK_CLASS,
    RANK_LOCK,
    RANK_VM,
    RANK_COUNT
} RootRank;

// It is valid until the program runs on.
typedef struct {
    const Object *object;
    RootRank rank;
    Step step;
} NamedRoot;

// Returns a growable array. Of a thread's locals, the outermost come first.
NamedRoot *roots_gather(Vm *vm);

// As in the table `heap_roots`. The caller frees the name, which may be NULL.
const char *root_kind(const NamedRoot *root);
char *root_name(const Vm *vm, const NamedRoot *root);
// Whether it lasts, unlike a local, so that a path should end there.
bool root_is_lasting(const NamedRoot *root);
