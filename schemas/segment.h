// Packed tables. They have many small rows, which as SQLite's would take more room than all the events. A segment
// holds some rows of one, as a section (chunk.h) for each column. A value there is a varint: 0 for NULL, 1 before a
// text and its NUL, 2 before the eight bytes of a real, or 3 more than a zigzag integer. In the first two columns,
// which are mostly ascending ids, the integer is the difference from the one before.
#pragma once

#include "schemas/chunk.h"
#include "schemas/datum.h"
#include "schemas/sqlite.h"
#include "schemas/tables.h"

enum { SEGMENT_MAX_COLUMNS = 16 };

// All zero is empty.
typedef struct {
    ColumnEncoder columns[SEGMENT_MAX_COLUMNS];
    size_t column_count;
    uint64_t rows;
    bool is_full; // it must be finished before another row is added
} Segment;

// An integer must lie within 2^62 of the one before, and a text is cut at 128 KB.
void segment_add(Segment *segment, const Datum *values, size_t count);
// Appends its sections to the growable array `*data`, and empties it.
void segment_finish(Segment *segment, ChunkCodec *codec, uint8_t **data);
void segment_free(Segment *segment);

uint64_t segment_checksum(const char *table, uint64_t rows, Blob data);

// The row's texts last until it returns.
typedef bool RowVisitor(void *context, const Datum *row, Error *err);
// Shows the first `columns` values of each row of a packed table, in the order written, until `visit` fails.
// It trusts nothing in `segments`.
bool segments_visit(sqlite3 *db, TableId table, int columns, RowVisitor *visit, void *context, Error *err);
