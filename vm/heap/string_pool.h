// The collectors' side of the pool of interned strings. Its young strings are kept apart from its old ones, so that a
// young collection need not look at those.
#pragma once

#include "vm/model/vm.h"

typedef struct {
    uint64_t key; // a hash of the contents
    Object *value;
} PooledString;

typedef struct {
    PooledString *young, *old; // hash maps
} StringPool;

// Visits the young strings, or all. The visitor clears the slot of a dead one and updates that of one that moves.
void string_pool_visit(StringPool *pool, bool all, RootVisitor *visitor);
// Once the strings that were visited lie at their new addresses: drops the dead, and files the rest anew.
void string_pool_refile(Vm *vm, bool all);
void string_pool_free(StringPool *pool);
