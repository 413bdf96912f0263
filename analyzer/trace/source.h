// What the virtual tables of one connection read from: decoded columns in a cache of bounded size, and the contexts.
// A call that fails has met damage, and says where.
#pragma once

#include "schemas/chunk_reader.h"

// Columns that are worked out from stored ones. They are numbered after those, and have a value for each row too.
typedef enum {
    DERIVED_CLOCK = STREAM_MAX_COLUMNS, // of births: the allocation clock
    DERIVED_LIFETIME,                   // of births: 1 + that column of the object's fate, or 0 if it has none
    DERIVED_COLLECTED_GC,               // likewise
    DERIVED_ESCAPE,                     // likewise
    DERIVED_PROMOTED_GC,                // of births: the collection that moved it into old, or 0
    DERIVED_JOURNEY,   // of births: a move_route with its last age as a survivor, and why it was promoted
    DERIVED_THREAD,    // of births and locks: its context's, unless that is POOLED_THREAD
    DERIVED_BY_OBJECT, // of locks: object * CHUNK_ROWS + row, ascending
    SOURCE_COLUMN_COUNT
} DerivedColumn;

static inline Fate derived_fate(uint64_t lifetime) {
    return lifetime == 0 ? FATE_UNKNOWN : lifetime == 1 ? FATE_LIVE : FATE_DEAD;
}

typedef struct DecodedColumn DecodedColumn;
struct DecodedColumn {
    uint64_t key;
    uint32_t users;
    size_t count;
    DecodedColumn *newer, *older; // while it has no users
    uint64_t values[];
};

typedef struct {
    uint32_t site, thread;
    const char *class_name; // or NULL
} Context;

typedef struct {
    int64_t key;
    char *value;
} ClassName;

// What has been learnt about a chunk of lock events.
typedef struct {
    uint64_t lookups, lowest_object, highest_object;
} LockChunkNotes;

typedef struct {
    uint64_t key;
    DecodedColumn *value;
} DecodedEntry;

typedef struct Source {
    ChunkReader reader;
    uint32_t *merged_into;                  // as packed_unpack gives it, or NULL
    ClassName *class_names;                 // hash map by id, loaded with the contexts
    Context *contexts;                      // growable array, by id; see source_load_contexts
    const ChunkInfo **by_key[STREAM_COUNT]; // growable arrays, made when first needed
    LockChunkNotes *lock_notes;             // for each chunk of that stream
    DecodedEntry *columns;                  // hash map
    DecodedColumn *newest, *oldest;
    size_t cached_values;
} Source;

// Returns NULL on failure. The caller keeps `db`.
Source *source_open(sqlite3 *db, Error *err);
void source_close(Source *source);
bool source_load_contexts(Source *source, Error *err);

// The id under which the tables know a context.
uint64_t source_context_id(const Source *source, uint64_t context);

// A stored or derived column of a chunk, or NULL on failure. It lasts until it is released; NULL may be released too.
DecodedColumn *source_column(Source *source, const ChunkInfo *chunk, int column, Error *err);
void source_release(Source *source, DecodedColumn *column);

// Appends to a growable array the chunks that may hold keys from `low` to `high`, in row order.
void source_overlapping(Source *source, StreamId stream, uint64_t low, uint64_t high, const ChunkInfo ***chunks);

// The position of the first value that is not below `value`, in an ascending column.
size_t column_lower_bound(const DecodedColumn *column, uint64_t value);
