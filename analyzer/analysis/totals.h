// The trace's totals, cut down to a filter. They come from the recorder's own totals, whose size does not follow the
// length of the run, unless the filter asks for something that only the events hold.
#pragma once

#include "analyzer/analysis/scope.h"

// Each names a TEMP table or view. All but the last three also have `context_id` and `place`.
typedef enum {
    TOTALS_ALLOCATIONS,   // my_allocations: as allocation_totals
    TOTALS_LIFETIMES,     // my_lifetimes(bucket, objects, bytes): as lifetime_totals
    TOTALS_ESCAPES,       // my_escapes: as escape_totals
    TOTALS_AGES,          // my_last_ages: as last_age_totals
    TOTALS_PROMOTIONS,    // my_promotions: as promotion_totals
    TOTALS_OLD_LIFETIMES, // my_old_lifetimes: as old_lifetime_totals
    TOTALS_LOCKS,         // my_locks: as lock_totals
    TOTALS_TIMELINE,      // my_timeline(clock, live_bytes): as timeline
    TOTALS_STACKS,        // my_stacks: as stack_totals
    TOTALS_GCS,           // my_gcs: as gcs
    TOTALS_OCCUPANCY,     // my_occupancy: as occupancy
} Totals;

// A promoted object "died soon" if it was reachable at fewer than this many later collections.
enum { DIED_SOON_COLLECTIONS = 2 };
// An object is "short-lived" up to this bucket of lifetimes: under 64 KiB.
enum { SHORT_LIFETIME_BUCKET = 16 };

// Makes the table, once; also those of scope.h, and my_objects and my_lock_events, the events that the filter keeps.
void totals_make(Analysis *analysis, Totals totals);

// These make what they need.

// The sum of a column of my_allocations.
int64_t totals_sum(Analysis *analysis, const char *column);
// The most bytes that were reachable in the whole heap at any step of the timeline.
int64_t totals_peak_live_bytes(Analysis *analysis);
// Makes survival(age, objects, bytes): what reached each age in a survivor space.
void totals_make_survival(Analysis *analysis);
// Makes lock_places(place, enters, blocks, blocked_ticks, max_blocked_ticks, waits, parks, idle_ticks, inflations,
// revocations). Parking on a java.util.concurrent lock counts as blocking; other parking and waiting is idle.
void totals_make_lock_places(Analysis *analysis);
