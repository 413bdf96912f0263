// Java values as text, read from the heap without calling anything.
#pragma once

#include "vm/model/object.h"

// How many levels of objects, arrays and collections are opened.
enum { SHOW_BRIEFLY = 0, SHOW_CONTENTS = 1, SHOW_IN_DEPTH = 2 };

// Safe to print, and on one line. The caller frees it.
char *value_shown(const Vm *vm, BasicType type, Value value, int32_t levels);

// ---- collections.c

typedef struct {
    Object **items; // growable array, which the caller frees; in a map, each key is followed by its value
    bool is_map;
    bool has_more;
} Elements;

// The first `most` elements or entries. False if it is none of the collections that this knows.
bool collection_read(const Vm *vm, const Object *object, size_t most, Elements *elements);
