// Walks the rows of a stream that pass a filter, and skips the chunks that the index rules out.
#pragma once

#include "analyzer/trace/source.h"

// Both ends are included.
typedef struct {
    uint64_t low, high;
} Range;

typedef struct {
    Range key;            // of COLUMN_KEY, or else of the row number
    Range time;           // of COLUMN_TIME
    Range clock;          // of births
    Range object;         // of lock events
    bool only_promotions; // of moves
    bool *contexts;       // by id, those that pass; NULL for all. The scan frees it.
} ScanFilter;

ScanFilter filter_all(void);

// Zero it, and set `source` and `stream`.
typedef struct {
    Source *source;
    StreamId stream;
    ScanFilter filter;
    const ChunkInfo **candidates; // growable array
    size_t next_candidate;
    const ChunkInfo *chunk;                      // that the current row is in
    DecodedColumn *columns[SOURCE_COLUMN_COUNT]; // of that chunk, as far as they were asked for
    uint16_t *rows;                              // growable array: those of the chunk that pass
    size_t position, count;                      // among them
} Scan;

// Both leave the scan on a row or at its end. A scan may be started again, and then keeps what it has decoded.
bool scan_start(Scan *scan, ScanFilter filter, Error *err);
bool scan_next_chunk(Scan *scan, Error *err);
void scan_free(Scan *scan);

// Makes scan->columns[column] available.
bool scan_load(Scan *scan, int column, Error *err);

static inline bool scan_next(Scan *scan, Error *err) {
    return ++scan->position < scan->count || scan_next_chunk(scan, err);
}
static inline bool scan_at_end(const Scan *scan) { return scan->position >= scan->count; }
static inline uint64_t scan_row_number(const Scan *scan) { return scan->chunk->first_row + scan->rows[scan->position]; }
static inline uint64_t scan_value(const Scan *scan, int column) {
    return scan->columns[column]->values[scan->rows[scan->position]];
}
