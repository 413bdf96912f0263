// Growable arrays (arrput, arrlen, arrfree) and hash maps (hmput, shget) from stb_ds, on checked allocation.
// A map iterates in insertion order, disturbed only by deletion, so its order never depends on host addresses.
#pragma once

#include "support/memory.h"

#define STBDS_REALLOC(context, block, size) memory_resize(block, size)
#define STBDS_FREE(context, block) free(block)

#include <stb/stb_ds.h>

// Empties a growable array and keeps its storage.
#define arrclear(array) ((array) ? (void)(stbds_header(array)->length = 0) : (void)0)

// Just past the last element. An empty array is NULL, to which C cannot add even 0.
#define arrend(array) ((array) ? (array) + arrlen(array) : (array))

// For qsort and bsearch.
static inline int compare_int64(const void *a, const void *b) {
    const int64_t left = *(const int64_t *)a, right = *(const int64_t *)b;
    return (left > right) - (left < right);
}
