// The table `timeline`: each context's allocated and reachable bytes along the allocation clock.
#pragma once

#include "recorder/histogram.h"
#include "recorder/store.h"

enum { TIMELINE_STEPS = 64 };

typedef struct {
    Histogram births, deaths; // by step
    uint64_t next;            // another context of its family, or 0
    bool follows;             // it is not the first of its family
} TimelineTrack;

// What the contexts of one family share: all but the thread. They make one curve, named for the first of them, so that
// a leak shows even when each of many threads adds only a little to it.
typedef struct {
    uint64_t site, program_site, class_id, in_program;
} Family;

// All zero is empty.
typedef struct {
    TimelineTrack *tracks; // growable array, by context
    unsigned shift;        // log2 of a step's bytes
    struct {
        Family key;
        uint64_t value; // its first context
    } * families;
} Timeline;

void timeline_free(Timeline *timeline);
// Makes room for the contexts below `count`.
void timeline_grow(Timeline *timeline, uint64_t count);
// Call once for each context.
void timeline_join(Timeline *timeline, uint64_t context, Family family);
// Doubles the steps' width.
void timeline_widen(Timeline *timeline);
// Replaces the table. `clock` is the allocation clock now.
void timeline_write(const Timeline *timeline, Store *store, uint64_t clock);

// The step that a reading of the clock falls into.
static inline uint64_t timeline_step(Timeline *timeline, uint64_t clock) {
    uint64_t before = clock ? clock - 1 : 0;
    while (UNLIKELY(before >> timeline->shift >= TIMELINE_STEPS)) timeline_widen(timeline);
    return before >> timeline->shift;
}
