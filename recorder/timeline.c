#include "recorder/timeline.h"

#include "support/containers.h"

// This many contexts are written for their peak of live bytes, and as many again for what they allocated.
enum { CONTEXTS_PER_RANKING = 32 };
// A context is not ranked if all that it allocated is less than this part of the heap's peak.
enum { NEGLIGIBLE_PART = 4096 };

typedef struct {
    uint64_t allocated[TIMELINE_STEPS], died[TIMELINE_STEPS];
} Curve;

typedef struct {
    TimelineTrack *track;
    uint64_t peak, allocated;
} Rank;

typedef int Order(const void *, const void *);

static void free_track(TimelineTrack *track) {
    histogram_free(&track->births);
    histogram_free(&track->deaths);
    free(track);
}

void timeline_free(Timeline *timeline) {
    for (size_t i = 0; i < arrlenu(timeline->tracks); i++) free_track(timeline->tracks[i]);
    arrfree(timeline->tracks);
    histogram_free(&timeline->rest.births);
    histogram_free(&timeline->rest.deaths);
}

TimelineTrack *timeline_open(Timeline *timeline, uint64_t context) {
    TimelineTrack *track = NEW(TimelineTrack);
    track->context = context;
    arrput(timeline->tracks, track);
    return track;
}

static void widen_track(TimelineTrack *track) {
    histogram_halve_keys(&track->births);
    histogram_halve_keys(&track->deaths);
}

void timeline_widen(Timeline *timeline) {
    timeline->shift++;
    widen_track(&timeline->rest);
    for (size_t i = 0; i < arrlenu(timeline->tracks); i++) widen_track(timeline->tracks[i]);
}

static void add_steps(uint64_t *steps, const Histogram *histogram) {
    for (uint32_t i = 0; i < histogram->count; i++) steps[histogram->buckets[i].key] += histogram->buckets[i].bytes;
}

static void add_track(Curve *curve, const TimelineTrack *track) {
    add_steps(curve->allocated, &track->births);
    add_steps(curve->died, &track->deaths);
}

static Rank rank_curve(const Curve *curve) {
    Rank rank = {0};
    uint64_t live = 0;
    for (int step = 0; step < TIMELINE_STEPS; step++) {
        live += curve->allocated[step] - curve->died[step];
        rank.allocated += curve->allocated[step];
        if (live > rank.peak) rank.peak = live;
    }
    return rank;
}

static Rank rank_track(TimelineTrack *track) {
    Curve curve = {0};
    add_track(&curve, track);
    Rank rank = rank_curve(&curve);
    rank.track = track;
    return rank;
}

static int descending(uint64_t a, uint64_t b, const Rank *first, const Rank *second) {
    if (a != b) return a > b ? -1 : 1;
    return first->track->context < second->track->context ? -1 : 1;
}

static int by_peak(const void *a, const void *b) {
    return descending(((const Rank *)a)->peak, ((const Rank *)b)->peak, a, b);
}

static int by_allocated(const void *a, const void *b) {
    return descending(((const Rank *)a)->allocated, ((const Rank *)b)->allocated, a, b);
}

// Moves the leaders from `*ranks` back into the timeline.
static void keep_top(Timeline *timeline, Rank **ranks, Order *order) {
    qsort(*ranks, arrlenu(*ranks), sizeof **ranks, order);
    for (size_t i = 0; i < CONTEXTS_PER_RANKING; i++) arrput(timeline->tracks, (*ranks)[i].track);
    arrdeln(*ranks, 0, CONTEXTS_PER_RANKING);
}

// A closed track that other closed ones outrank will not be written, so it need only count for the whole heap.
static void fold_closed(Timeline *timeline) {
    Rank *closed = NULL;
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(timeline->tracks); i++) {
        TimelineTrack *track = timeline->tracks[i];
        if (track->is_closed) {
            arrput(closed, rank_track(track));
        } else {
            timeline->tracks[kept++] = track;
        }
    }
    ASSERT(arrlen(closed) >= 2 * CONTEXTS_PER_RANKING, "%zu closed tracks", arrlenu(closed));
    arrsetlen(timeline->tracks, kept);
    keep_top(timeline, &closed, by_peak);
    keep_top(timeline, &closed, by_allocated);
    for (size_t i = 0; i < arrlenu(closed); i++) {
        histogram_merge(&timeline->rest.births, &closed[i].track->births);
        histogram_merge(&timeline->rest.deaths, &closed[i].track->deaths);
        free_track(closed[i].track);
    }
    arrfree(closed);
    timeline->closed_count = 2 * CONTEXTS_PER_RANKING;
}

void timeline_close(Timeline *timeline, TimelineTrack *track) {
    track->is_closed = true;
    if (++timeline->closed_count > 4 * CONTEXTS_PER_RANKING + arrlenu(timeline->tracks) / 4) fold_closed(timeline);
}

static void write_curve(const Timeline *timeline, Store *store, uint64_t context, const Curve *curve, uint64_t clock) {
    uint64_t live = 0;
    for (uint64_t step = 0; step < TIMELINE_STEPS && step << timeline->shift < clock; step++) {
        uint64_t end = (step + 1) << timeline->shift;
        live += curve->allocated[step] - curve->died[step];
        store_put_draft(store, TABLE_TIMELINE,
                        DATA(datum_int(context), datum_int(end < clock ? end : clock), datum_int(live),
                             datum_int(curve->allocated[step])));
    }
}

static void write_top(const Timeline *timeline, Store *store, Rank *ranks, Order *order, uint64_t clock) {
    qsort(ranks, arrlenu(ranks), sizeof *ranks, order);
    for (size_t i = 0; i < arrlenu(ranks) && i < CONTEXTS_PER_RANKING; i++) {
        Curve curve = {0};
        add_track(&curve, ranks[i].track);
        write_curve(timeline, store, ranks[i].track->context, &curve, clock);
    }
}

void timeline_write(const Timeline *timeline, Store *store, uint64_t clock) {
    Curve whole = {0};
    add_track(&whole, &timeline->rest);
    for (size_t i = 0; i < arrlenu(timeline->tracks); i++) add_track(&whole, timeline->tracks[i]);
    write_curve(timeline, store, 0, &whole, clock);

    uint64_t negligible = rank_curve(&whole).peak / NEGLIGIBLE_PART;
    Rank *ranks = NULL;
    for (size_t i = 0; i < arrlenu(timeline->tracks); i++) {
        if (histogram_sum(&timeline->tracks[i]->births).bytes > negligible)
            arrput(ranks, rank_track(timeline->tracks[i]));
    }
    if (!ranks) return;
    write_top(timeline, store, ranks, by_peak, clock);
    write_top(timeline, store, ranks, by_allocated, clock);
    arrfree(ranks);
}
