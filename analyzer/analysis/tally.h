// Adds objects up as the recorder does, into rows of `allocation_totals` and `histograms`.
#pragma once

#include "analyzer/sql/db.h"
#include "analyzer/trace/objects.h"
#include "schemas/tables.h"

typedef struct {
    uint64_t key, objects, bytes;
} TallyBucket;

// All zero is empty.
typedef struct {
    uint64_t objects, bytes, lifetime_max;
    double lifetime_sum;
    TallyBucket *histograms[MEASURE_COUNT]; // growable arrays
} Tally;

// `gc_clocks` is a growable array: the allocation clock at each collection, from the first.
void tally_add(Tally *tally, const TraceObject *object, const uint64_t *gc_clocks);
void tally_free(Tally *tally);

typedef struct {
    Database *db;
    sqlite3_stmt *totals, *histograms;
} TallyWriter;

// A failure is left in the database.
TallyWriter tally_writer_open(Database *db);
void tally_write(const TallyWriter *writer, uint64_t context, const Tally *tally);
void tally_writer_close(const TallyWriter *writer);
