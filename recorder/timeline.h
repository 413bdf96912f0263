// The table `timeline`: each context's allocated and reachable bytes along the allocation clock.
#pragma once

#include "recorder/histogram.h"
#include "recorder/store.h"

enum { TIMELINE_STEPS = 64 };

typedef struct {
    uint64_t context;
    bool is_closed;
    Histogram births, deaths; // by step
} TimelineTrack;

// All zero is empty.
typedef struct {
    TimelineTrack **tracks; // growable array
    TimelineTrack rest;     // the sum of the closed tracks that were too small to keep
    size_t closed_count;
    unsigned shift; // log2 of a step's bytes
} Timeline;

void timeline_free(Timeline *timeline);
// The timeline owns the track, which may be used until it is closed.
TimelineTrack *timeline_open(Timeline *timeline, uint64_t context);
void timeline_close(Timeline *timeline, TimelineTrack *track);
// Doubles the steps' width.
void timeline_widen(Timeline *timeline);
// Writes the table, as drafts. `clock` is the allocation clock now.
void timeline_write(const Timeline *timeline, Store *store, uint64_t clock);

// The step that a reading of the clock falls into.
static inline uint64_t timeline_step(Timeline *timeline, uint64_t clock) {
    uint64_t before = clock ? clock - 1 : 0;
    while (UNLIKELY(before >> timeline->shift >= TIMELINE_STEPS)) timeline_widen(timeline);
    return before >> timeline->shift;
}
