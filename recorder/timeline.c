#include "recorder/timeline.h"

#include "schemas/support/containers.h"

// This many contexts are written for their peak of live bytes, and as many again for what they allocated.
enum { CONTEXTS_PER_RANKING = 32 };
// A context is not ranked if all that it allocated is less than this part of the heap's peak.
enum { NEGLIGIBLE_PART = 4096 };

typedef struct {
    uint64_t allocated[TIMELINE_STEPS], died[TIMELINE_STEPS];
} Curve;

typedef struct {
    uint64_t context, peak, allocated;
} Rank;

void timeline_free(Timeline *timeline) {
    for (size_t i = 0; i < arrlenu(timeline->tracks); i++) {
        histogram_free(&timeline->tracks[i].births);
        histogram_free(&timeline->tracks[i].deaths);
    }
    arrfree(timeline->tracks);
}

void timeline_grow(Timeline *timeline, uint64_t count) {
    while (arrlenu(timeline->tracks) < count) arrput(timeline->tracks, (TimelineTrack){0});
}

void timeline_widen(Timeline *timeline) {
    timeline->shift++;
    for (size_t i = 0; i < arrlenu(timeline->tracks); i++) {
        histogram_halve_keys(&timeline->tracks[i].births);
        histogram_halve_keys(&timeline->tracks[i].deaths);
    }
}

static void add_steps(uint64_t *steps, const Histogram *histogram) {
    for (uint32_t i = 0; i < histogram->count; i++) steps[histogram->buckets[i].key] += histogram->buckets[i].bytes;
}

static void add_track(Curve *curve, const TimelineTrack *track) {
    add_steps(curve->allocated, &track->births);
    add_steps(curve->died, &track->deaths);
}

static Rank rank_of(uint64_t context, const Curve *curve) {
    Rank rank = {.context = context};
    uint64_t live = 0;
    for (int step = 0; step < TIMELINE_STEPS; step++) {
        live += curve->allocated[step] - curve->died[step];
        rank.allocated += curve->allocated[step];
        if (live > rank.peak) rank.peak = live;
    }
    return rank;
}

static int descending(uint64_t a, uint64_t b, const Rank *first, const Rank *second) {
    if (a != b) return a > b ? -1 : 1;
    return first->context < second->context ? -1 : 1;
}

static int by_peak(const void *a, const void *b) {
    return descending(((const Rank *)a)->peak, ((const Rank *)b)->peak, a, b);
}

static int by_allocated(const void *a, const void *b) {
    return descending(((const Rank *)a)->allocated, ((const Rank *)b)->allocated, a, b);
}

static void write_curve(const Timeline *timeline, Store *store, uint64_t context, const Curve *curve, uint64_t clock) {
    uint64_t live = 0;
    for (uint64_t step = 0; step < TIMELINE_STEPS && step << timeline->shift < clock; step++) {
        uint64_t end = (step + 1) << timeline->shift;
        live += curve->allocated[step] - curve->died[step];
        STORE_PUT(store, TABLE_TIMELINE, datum_int(context), datum_int(end < clock ? end : clock), datum_int(live),
                  datum_int(curve->allocated[step]));
    }
}

static void write_top(const Timeline *timeline, Store *store, Rank *ranks, int (*order)(const void *, const void *),
                      uint64_t clock) {
    qsort(ranks, arrlenu(ranks), sizeof *ranks, order);
    for (size_t i = 0; i < arrlenu(ranks) && i < CONTEXTS_PER_RANKING; i++) {
        Curve curve = {0};
        add_track(&curve, &timeline->tracks[ranks[i].context]);
        write_curve(timeline, store, ranks[i].context, &curve, clock);
    }
}

void timeline_write(const Timeline *timeline, Store *store, uint64_t clock) {
    Curve whole = {0};
    for (size_t context = 1; context < arrlenu(timeline->tracks); context++)
        add_track(&whole, &timeline->tracks[context]);
    store_clear(store, TABLE_TIMELINE);
    write_curve(timeline, store, 0, &whole, clock);

    uint64_t negligible = rank_of(0, &whole).peak / NEGLIGIBLE_PART;
    Rank *ranks = NULL;
    for (uint64_t context = 1; context < arrlenu(timeline->tracks); context++) {
        if (histogram_sum(&timeline->tracks[context].births).bytes <= negligible) continue;
        Curve curve = {0};
        add_track(&curve, &timeline->tracks[context]);
        arrput(ranks, rank_of(context, &curve));
    }
    if (!ranks) return;
    write_top(timeline, store, ranks, by_peak, clock);
    write_top(timeline, store, ranks, by_allocated, clock);
    arrfree(ranks);
}
