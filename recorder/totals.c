#include "recorder/totals.h"

#include "recorder/stack_sums.h"
#include "recorder/timeline.h"
#include "schemas/support/containers.h"

#include <string.h>

enum { LOCK_EVENT_COUNT = LOCK_PARK + 1, AGE_COUNT = 16 };

typedef struct {
    uint64_t events, wait_ticks, max_wait_ticks;
} LockSum;

// What allocation_totals has beyond these is the sum of some histogram.
typedef struct {
    uint32_t site;
    uint32_t track; // in the timeline
    bool changed;   // since its site's row was written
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

struct Totals {
    Store *store;
    ContextTotals *contexts; // growable array, by id
    Timeline timeline;
    StackSums *stacks;
    uint64_t objects, clock;
    bool changed;
    uint64_t gc; // whose age table is being summed
    Bucket ages[AGE_COUNT];
};

Totals *totals_create(Store *store) {
    Totals *totals = NEW(Totals);
    totals->store = store;
    totals->stacks = stack_sums_create(store);
    return totals;
}

void totals_free(Totals *totals) {
    for (size_t id = 0; id < arrlenu(totals->contexts); id++) {
        ContextTotals *context = &totals->contexts[id];
        for (int measure = 0; measure < MEASURE_COUNT; measure++) histogram_free(&context->histograms[measure]);
        free(context->locks);
    }
    arrfree(totals->contexts);
    timeline_free(&totals->timeline);
    stack_sums_free(totals->stacks);
    free(totals);
}

static __attribute__((noinline)) void grow(Totals *totals, uint64_t count) {
    while (arrlenu(totals->contexts) < count) arrput(totals->contexts, (ContextTotals){0});
    timeline_grow(&totals->timeline, count);
}

static inline ContextTotals *change(Totals *totals, uint64_t id) {
    if (UNLIKELY(id >= arrlenu(totals->contexts))) grow(totals, id + 1);
    totals->contexts[id].changed = true;
    return &totals->contexts[id];
}

static void add_births(Totals *totals, const BirthRow *births, uint64_t count) {
    for (const BirthRow *birth = births; birth < births + count; birth++) {
        ContextTotals *context = change(totals, birth->context);
        context->objects++;
        context->bytes += birth->size;
        uint64_t step = timeline_step(&totals->timeline, birth->clock);
        histogram_add(&totals->timeline.tracks[context->track].births, step, 1, birth->size);
    }
    totals->objects += count;
    totals->clock = births[count - 1].clock;
    stack_sums_add(totals->stacks, births, count);
}

static void add_fates(Totals *totals, const FateRow *fates, uint64_t count) {
    for (const FateRow *fate = fates; fate < fates + count; fate++) {
        ContextTotals *context = change(totals, fate->context);
        histogram_add(&context->histograms[MEASURE_ESCAPE], fate->escape, 1, fate->size);
        if (!fate->lifetime) continue;

        uint64_t lifetime = lifetime_in_bytes(fate->lifetime);
        uint64_t bits = lifetime ? 64 - (uint64_t)__builtin_clzll(lifetime) : 0;
        histogram_add(&context->histograms[MEASURE_LIFETIME], bits, 1, fate->size);
        context->lifetime_sum += (double)(int64_t)lifetime;
        if (lifetime > context->lifetime_max) context->lifetime_max = lifetime;
        if (fate->old_lifetime) {
            histogram_add(&context->histograms[MEASURE_OLD_LIFETIME], fate->old_lifetime - 1, 1, fate->size);
        }
        uint64_t step = timeline_step(&totals->timeline, fate->birth_clock + lifetime);
        histogram_add(&totals->timeline.tracks[context->track].deaths, step, 1, fate->size);
    }
}

static void write_ages(Totals *totals) {
    for (uint64_t age = 0; age < AGE_COUNT; age++) {
        const Bucket *sum = &totals->ages[age];
        if (sum->objects == 0) continue;
        STORE_PUT(totals->store, TABLE_GC_AGES, datum_int(totals->gc), datum_int(age), datum_int(sum->objects),
                  datum_int(sum->bytes));
    }
}

static void add_moves(Totals *totals, const MoveRow *moves, uint64_t count) {
    for (const MoveRow *move = moves; move < moves + count; move++) {
        if (move->gc != totals->gc) {
            write_ages(totals);
            memset(totals->ages, 0, sizeof totals->ages);
            totals->gc = move->gc;
        }
        ContextTotals *context = change(totals, move->context);
        if (route_to(move->route) == TRACE_OLD) {
            histogram_add(&context->histograms[MEASURE_PROMOTION], route_reason(move->route), 1, move->size);
        } else if (route_reason(move->route) == MOVE_SURVIVED) {
            uint32_t age = route_age(move->route);
            histogram_add(&context->histograms[MEASURE_AGE], age, 1, move->size);
            totals->ages[age].objects++;
            totals->ages[age].bytes += move->size;
        }
    }
}

static void add_locks(Totals *totals, const LockRow *events, uint64_t count) {
    for (const LockRow *event = events; event < events + count; event++) {
        ContextTotals *context = change(totals, event->context);
        if (!context->locks) context->locks = NEW_ARRAY(LockSum, LOCK_EVENT_COUNT);
        LockSum *sum = &context->locks[change_event(event->change)];
        sum->events++;
        sum->wait_ticks += event->wait_ticks;
        if (event->wait_ticks > sum->max_wait_ticks) sum->max_wait_ticks = event->wait_ticks;
    }
}

void totals_add_context(Totals *totals, const Datum *row) {
    enum { ID, SITE, PROGRAM_SITE, THREAD, CLASS, PHASE, SIBLING };
    ContextTotals *context = change(totals, (uint64_t)row[ID].integer);
    context->site = (uint32_t)row[SITE].integer;
    context->track = (uint32_t)row[row[SIBLING].kind == DATUM_NULL ? ID : SIBLING].integer;
}

void totals_add(Totals *totals, const Batch *batch) {
    switch (batch->stream) {
    case STREAM_BIRTHS: add_births(totals, batch->rows, batch->count); break;
    case STREAM_FATES: add_fates(totals, batch->rows, batch->count); break;
    case STREAM_MOVES: add_moves(totals, batch->rows, batch->count); break;
    case STREAM_LOCKS: add_locks(totals, batch->rows, batch->count); break;
    default: return;
    }
    totals->changed = true;
}

static void add_bucket(Bucket *sum, Bucket more) {
    sum->objects += more.objects;
    sum->bytes += more.bytes;
}

static void add_to_summary(Summary *sum, const ContextTotals *context) {
    add_bucket(&sum->born, (Bucket){.objects = context->objects, .bytes = context->bytes});
    add_bucket(&sum->promoted, histogram_sum(&context->histograms[MEASURE_PROMOTION]));
    add_bucket(&sum->dead, histogram_sum(&context->histograms[MEASURE_LIFETIME]));
    const Histogram *escapes = &context->histograms[MEASURE_ESCAPE];
    add_bucket(&sum->settled, histogram_sum(escapes));
    for (uint32_t i = 0; i < escapes->count; i++) {
        sum->states[escape_state(escapes->buckets[i].key)] += escapes->buckets[i].objects;
        if (escape_shared(escapes->buckets[i].key)) sum->shared += escapes->buckets[i].objects;
    }
    sum->lifetime_sum += context->lifetime_sum;
    if (context->lifetime_max > sum->lifetime_max) sum->lifetime_max = context->lifetime_max;
}

// The columns that allocation_totals and site_stats start with, and end with.
#define LEADING_COLUMNS(sum)                                                                       \
    datum_int((sum).born.objects), datum_int((sum).born.bytes), datum_int((sum).promoted.objects), \
        datum_int((sum).promoted.bytes), datum_int((sum).settled.objects - (sum).dead.objects),    \
        datum_int((sum).settled.bytes - (sum).dead.bytes)
#define TRAILING_COLUMNS(sum)                                                                                 \
    datum_int((sum).lifetime_max), datum_int((sum).states[ESCAPE_NONE]), datum_int((sum).states[ESCAPE_ARG]), \
        datum_int((sum).states[ESCAPE_GLOBAL]), datum_int((sum).shared)

// An age is written as what got no further, which spares a row for each age of all that lives long.
static Bucket less_next_age(const Histogram *ages, Bucket reached) {
    for (uint32_t i = 0; i < ages->count; i++) {
        const Bucket *next = &ages->buckets[i];
        if (next->key != reached.key + 1) continue;
        return (Bucket){reached.key, reached.objects - next->objects, reached.bytes - next->bytes};
    }
    return reached;
}

static void write_allocations(Store *store, uint64_t id, const ContextTotals *context) {
    for (uint64_t measure = 0; measure < MEASURE_COUNT; measure++) {
        const Histogram *histogram = &context->histograms[measure];
        for (uint32_t i = 0; i < histogram->count; i++) {
            Bucket bucket = histogram->buckets[i];
            if (measure == MEASURE_AGE) bucket = less_next_age(histogram, bucket);
            if (bucket.objects == 0 && bucket.bytes == 0) continue;
            STORE_PUT(store, TABLE_HISTOGRAMS, datum_int(id), datum_int(measure), datum_int(bucket.key),
                      datum_int(bucket.objects), datum_int(bucket.bytes));
        }
    }
    Summary sum = {0};
    add_to_summary(&sum, context);
    Datum lifetimes = sum.lifetime_sum < 0x1p53 ? datum_int((uint64_t)sum.lifetime_sum) : datum_real(sum.lifetime_sum);
    STORE_PUT(store, TABLE_ALLOCATION_TOTALS, datum_int(id), LEADING_COLUMNS(sum), datum_int(sum.dead.objects),
              datum_int(sum.dead.bytes), lifetimes, TRAILING_COLUMNS(sum));
}

// Writes the row of a site, if any of its contexts has changed.
static void write_site(Totals *totals, uint32_t first, const uint32_t *next) {
    Summary sum = {0};
    bool changed = false;
    for (uint32_t id = first; id; id = next[id]) changed |= totals->contexts[id].changed;
    if (!changed) return;
    for (uint32_t id = first; id; id = next[id]) {
        add_to_summary(&sum, &totals->contexts[id]);
        totals->contexts[id].changed = false;
    }
    Datum mean = sum.dead.objects ? datum_real(sum.lifetime_sum / (double)sum.dead.objects) : datum_null();
    STORE_PUT(totals->store, TABLE_SITE_STATS, datum_int(totals->contexts[first].site), LEADING_COLUMNS(sum), mean,
              TRAILING_COLUMNS(sum));
}

static void write_sites(Totals *totals) {
    uint32_t *first = NULL, *next = NEW_ARRAY(uint32_t, arrlenu(totals->contexts) + 1); // chain each site's contexts
    for (uint32_t id = 1; id < arrlenu(totals->contexts); id++) {
        const ContextTotals *context = &totals->contexts[id];
        if (!context->objects) continue;
        while (arrlenu(first) <= context->site) arrput(first, 0);
        next[id] = first[context->site];
        first[context->site] = id;
    }
    for (size_t site = 0; site < arrlenu(first); site++) write_site(totals, first[site], next);
    arrfree(first);
    free(next);
}

static void write_locks(Store *store, uint64_t id, const LockSum *sums) {
    for (uint64_t event = 0; event < LOCK_EVENT_COUNT; event++) {
        if (sums[event].events == 0) continue;
        STORE_PUT(store, TABLE_LOCK_TOTALS, datum_int(id), datum_text(lock_event_word(event)),
                  datum_int(sums[event].events), datum_int(sums[event].wait_ticks),
                  datum_int(sums[event].max_wait_ticks));
    }
}

static void write_contexts(Totals *totals) {
    Store *store = totals->store;
    store_clear(store, TABLE_ALLOCATION_TOTALS);
    store_clear(store, TABLE_HISTOGRAMS);
    store_clear(store, TABLE_LOCK_TOTALS);
    for (uint64_t id = 0; id < arrlenu(totals->contexts); id++) {
        const ContextTotals *context = &totals->contexts[id];
        if (context->objects) write_allocations(store, id, context);
        if (context->locks) write_locks(store, id, context->locks);
    }
}

void totals_write(Totals *totals, bool end) {
    Store *store = totals->store;
    if (totals->changed) {
        write_contexts(totals);
        write_sites(totals);
        write_ages(totals);
        timeline_write(&totals->timeline, store, totals->clock);
    }
    totals->changed = false;
    if (end) stack_sums_finish(totals->stacks);
    STORE_PUT(store, TABLE_META, datum_text("objects"), datum_int(totals->objects));
    STORE_PUT(store, TABLE_META, datum_text("bytes"), datum_int(totals->clock));
}
