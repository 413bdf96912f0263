#include "recorder/timeline.h"

#include "schemas/support/containers.h"

// This many families are written for their peak of live bytes, and as many again for what they allocated.
enum { FAMILIES_PER_RANKING = 32 };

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
    hmfree(timeline->families);
}

void timeline_grow(Timeline *timeline, uint64_t count) {
    while (arrlenu(timeline->tracks) < count) arrput(timeline->tracks, (TimelineTrack){0});
}

void timeline_join(Timeline *timeline, uint64_t context, Family family) {
    timeline_grow(timeline, context + 1);
    uint64_t first = hmget(timeline->families, family);
    if (!first) {
        hmput(timeline->families, family, context);
        return;
    }
    timeline->tracks[context].follows = true;
    timeline->tracks[context].next = timeline->tracks[first].next;
    timeline->tracks[first].next = context;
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

static void add_family(Curve *curve, const Timeline *timeline, uint64_t first) {
    for (uint64_t context = first; context; context = timeline->tracks[context].next) {
        add_steps(curve->allocated, &timeline->tracks[context].births);
        add_steps(curve->died, &timeline->tracks[context].deaths);
    }
}

static Rank rank_of(const Timeline *timeline, uint64_t context) {
    Curve curve = {0};
    add_family(&curve, timeline, context);
    Rank rank = {.context = context};
    uint64_t live = 0;
    for (int step = 0; step < TIMELINE_STEPS; step++) {
        live += curve.allocated[step] - curve.died[step];
        rank.allocated += curve.allocated[step];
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
    for (size_t i = 0; i < arrlenu(ranks) && i < FAMILIES_PER_RANKING; i++) {
        if (ranks[i].allocated == 0) continue;
        Curve curve = {0};
        add_family(&curve, timeline, ranks[i].context);
        write_curve(timeline, store, ranks[i].context, &curve, clock);
    }
}

void timeline_write(const Timeline *timeline, Store *store, uint64_t clock) {
    Curve whole = {0};
    Rank *ranks = NULL;
    for (uint64_t context = 1; context < arrlenu(timeline->tracks); context++) {
        const TimelineTrack *track = &timeline->tracks[context];
        if (track->follows || (track->births.count == 0 && !track->next)) continue;
        add_family(&whole, timeline, context);
        arrput(ranks, rank_of(timeline, context));
    }
    if (!ranks) return;
    store_clear(store, TABLE_TIMELINE);
    write_curve(timeline, store, 0, &whole, clock);
    write_top(timeline, store, ranks, by_peak, clock);
    write_top(timeline, store, ranks, by_allocated, clock);
    arrfree(ranks);
}
