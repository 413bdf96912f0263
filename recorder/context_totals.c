#include "recorder/context_totals.h"

#include "support/memory.h"

void context_totals_free(ContextTotals *context) {
    for (int measure = 0; measure < MEASURE_COUNT; measure++) histogram_free(&context->histograms[measure]);
    free(context->locks);
    free(context);
}

static void add_bucket(Bucket *sum, Bucket more) {
    sum->objects += more.objects;
    sum->bytes += more.bytes;
}

void summary_add(Summary *sum, const ContextTotals *context) {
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

static void write_allocations(const ContextTotals *context, Store *store, RowPutter *put) {
    for (uint64_t measure = 0; measure < MEASURE_COUNT; measure++) {
        const Histogram *histogram = &context->histograms[measure];
        for (uint32_t i = 0; i < histogram->count; i++) {
            Bucket bucket = histogram->buckets[i];
            if (measure == MEASURE_AGE) bucket = less_next_age(histogram, bucket);
            if (bucket.objects == 0 && bucket.bytes == 0) continue;
            put(store, TABLE_HISTOGRAMS,
                DATA(datum_int(context->id), datum_int(measure), datum_int(bucket.key), datum_int(bucket.objects),
                     datum_int(bucket.bytes)));
        }
    }
    Summary sum = {0};
    summary_add(&sum, context);
    Datum lifetimes = sum.lifetime_sum < 0x1p53 ? datum_int((uint64_t)sum.lifetime_sum) : datum_real(sum.lifetime_sum);
    put(store, TABLE_ALLOCATION_TOTALS,
        DATA(datum_int(context->id), LEADING_COLUMNS(sum), datum_int(sum.dead.objects), datum_int(sum.dead.bytes),
             lifetimes, TRAILING_COLUMNS(sum)));
}

static void write_locks(const ContextTotals *context, Store *store, RowPutter *put) {
    const LockSum *sums = context->locks;
    for (uint64_t event = 0; event < LOCK_EVENT_COUNT; event++) {
        if (sums[event].events == 0) continue;
        put(store, TABLE_LOCK_TOTALS,
            DATA(datum_int(context->id), datum_text(lock_event_word(event)), datum_int(sums[event].events),
                 datum_int(sums[event].wait_ticks), datum_int(sums[event].max_wait_ticks)));
    }
}

void context_totals_write(const ContextTotals *context, Store *store, RowPutter *put) {
    if (context->objects) write_allocations(context, store, put);
    if (context->locks) write_locks(context, store, put);
}

void summary_write(const Summary *sum, Store *store, uint32_t site) {
    Datum mean = sum->dead.objects ? datum_real(sum->lifetime_sum / (double)sum->dead.objects) : datum_null();
    STORE_PUT(store, TABLE_SITE_STATS, datum_int(site), LEADING_COLUMNS(*sum), mean, TRAILING_COLUMNS(*sum));
}
