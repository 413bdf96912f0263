// The sums of one context, and the rows that they become.
#pragma once

#include "recorder/store.h"
#include "recorder/timeline.h"

enum { LOCK_EVENT_COUNT = LOCK_PARK + 1 };

typedef struct {
    uint64_t events, wait_ticks, max_wait_ticks;
} LockSum;

// What allocation_totals has beyond these is the sum of some histogram.
typedef struct {
    uint32_t id, site;
    TimelineTrack *track; // its own, or its sibling's
    bool owns_track;
    bool changed; // since its site's row was written
    uint64_t objects, bytes;
    uint64_t lifetime_max;
    double lifetime_sum;
    Histogram histograms[MEASURE_COUNT];
    LockSum *locks; // by event, or NULL
} ContextTotals;

// Of some contexts.
typedef struct {
    Bucket born, promoted, dead, settled;
    uint64_t states[ESCAPE_GLOBAL + 1], shared, lifetime_max;
    double lifetime_sum;
} Summary;

// store_put or store_put_draft.
typedef void RowPutter(Store *store, TableId table, const Datum *values, size_t count);

void context_totals_free(ContextTotals *context);
// Writes its rows of allocation_totals, histograms and lock_totals.
void context_totals_write(const ContextTotals *context, Store *store, RowPutter *put);

void summary_add(Summary *sum, const ContextTotals *context);
// Writes a row of site_stats.
void summary_write(const Summary *sum, Store *store, uint32_t site);
