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
    bool changed;
    uint64_t objects, bytes;
    uint64_t lifetime_max;
    double lifetime_sum;
    Histogram histograms[MEASURE_COUNT];
    LockSum *locks; // by event, or NULL
} ContextTotals;

struct Totals {
    Store *store;
    ContextTotals *contexts; // growable array, by id
    Timeline timeline;
    StackSums *stacks;
    uint64_t objects, clock;
    bool timeline_changed;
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

void totals_add_context(Totals *totals, const Datum *row) {
    enum { ID, SITE, PROGRAM_SITE, THREAD, CLASS, PHASE };
    Family family = {(uint64_t)row[SITE].integer, (uint64_t)row[PROGRAM_SITE].integer, (uint64_t)row[CLASS].integer,
                     strcmp(row[PHASE].text, phase_word(IN_PROGRAM)) == 0};
    timeline_join(&totals->timeline, (uint64_t)row[ID].integer, family);
}

static void add_births(Totals *totals, const BirthRow *births, uint64_t count) {
    for (const BirthRow *birth = births; birth < births + count; birth++) {
        ContextTotals *context = change(totals, birth->context);
        context->objects++;
        context->bytes += birth->size;
        uint64_t step = timeline_step(&totals->timeline, birth->clock);
        histogram_add(&totals->timeline.tracks[birth->context].births, step, 1, birth->size);
    }
    totals->objects += count;
    totals->clock = births[count - 1].clock;
    totals->timeline_changed = true;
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
        histogram_add(&totals->timeline.tracks[fate->context].deaths, step, 1, fate->size);
    }
    totals->timeline_changed = true;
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

void totals_add(Totals *totals, const Batch *batch) {
    switch (batch->stream) {
    case STREAM_BIRTHS: add_births(totals, batch->rows, batch->count); break;
    case STREAM_FATES: add_fates(totals, batch->rows, batch->count); break;
    case STREAM_MOVES: add_moves(totals, batch->rows, batch->count); break;
    case STREAM_LOCKS: add_locks(totals, batch->rows, batch->count); break;
    default: break;
    }
}

// Writes a histogram, and returns the sum of its buckets.
static Bucket write_histogram(Store *store, uint64_t id, const ContextTotals *context, Measure measure) {
    const Histogram *histogram = &context->histograms[measure];
    Bucket sum = {0};
    for (uint32_t i = 0; i < histogram->count; i++) {
        const Bucket *bucket = &histogram->buckets[i];
        STORE_PUT(store, TABLE_HISTOGRAMS, datum_int(id), datum_int(measure), datum_int(bucket->key),
                  datum_int(bucket->objects), datum_int(bucket->bytes));
        sum.objects += bucket->objects;
        sum.bytes += bucket->bytes;
    }
    return sum;
}

static void write_allocations(Store *store, uint64_t id, const ContextTotals *context) {
    Bucket sums[MEASURE_COUNT];
    for (int measure = 0; measure < MEASURE_COUNT; measure++) {
        sums[measure] = write_histogram(store, id, context, (Measure)measure);
    }
    uint64_t states[ESCAPE_GLOBAL + 1] = {0}, shared = 0;
    const Histogram *escapes = &context->histograms[MEASURE_ESCAPE];
    for (uint32_t i = 0; i < escapes->count; i++) {
        states[escape_state(escapes->buckets[i].key)] += escapes->buckets[i].objects;
        if (escape_shared(escapes->buckets[i].key)) shared += escapes->buckets[i].objects;
    }
    const Bucket promoted = sums[MEASURE_PROMOTION], dead = sums[MEASURE_LIFETIME], settled = sums[MEASURE_ESCAPE];
    STORE_PUT(store, TABLE_ALLOCATION_TOTALS, datum_int(id), datum_int(context->objects), datum_int(context->bytes),
              datum_int(promoted.objects), datum_int(promoted.bytes), datum_int(settled.objects - dead.objects),
              datum_int(settled.bytes - dead.bytes), datum_int(dead.objects), datum_int(dead.bytes),
              datum_real(context->lifetime_sum), datum_int(context->lifetime_max), datum_int(states[ESCAPE_NONE]),
              datum_int(states[ESCAPE_ARG]), datum_int(states[ESCAPE_GLOBAL]), datum_int(shared));
}

static void write_locks(Store *store, uint64_t id, const LockSum *sums) {
    for (uint64_t event = 0; event < LOCK_EVENT_COUNT; event++) {
        if (sums[event].events == 0) continue;
        STORE_PUT(store, TABLE_LOCK_TOTALS, datum_int(id), datum_text(lock_event_word(event)),
                  datum_int(sums[event].events), datum_int(sums[event].wait_ticks),
                  datum_int(sums[event].max_wait_ticks));
    }
}

void totals_write(Totals *totals, bool end) {
    Store *store = totals->store;
    for (uint64_t id = 0; id < arrlenu(totals->contexts); id++) {
        ContextTotals *context = &totals->contexts[id];
        if (!context->changed) continue;
        if (context->objects) write_allocations(store, id, context);
        if (context->locks) write_locks(store, id, context->locks);
        context->changed = false;
    }
    write_ages(totals);
    if (totals->timeline_changed) timeline_write(&totals->timeline, store, totals->clock);
    totals->timeline_changed = false;
    if (end) stack_sums_finish(totals->stacks);
    STORE_PUT(store, TABLE_META, datum_text("objects"), datum_int(totals->objects));
    STORE_PUT(store, TABLE_META, datum_text("bytes"), datum_int(totals->clock));
}
