// Unpacks the packed tables (schemas/segment.h) into TEMP tables.
//
// A program with many threads has many contexts that differ in their thread alone. A reader that does not tell threads
// apart can have those merged into the first of them, so that its work follows the program's code.
#pragma once

#include "schemas/sqlite.h"

typedef struct {
    // Ascending. The contexts of these threads are merged with each other, and not with the rest.
    const int64_t *threads_apart;
    size_t thread_count;
} Merging;

// With NULL for `merging`, merges nothing. Otherwise the caller frees the growable array `*merged_into`, even on
// failure. By id, it holds the context that stands for each, or 0 for one that has no siblings.
bool packed_unpack(sqlite3 *db, const Merging *merging, uint32_t **merged_into, Error *err);
