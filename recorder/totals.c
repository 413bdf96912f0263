#include "recorder/totals.h"

#include "recorder/context_totals.h"
#include "recorder/stack_sums.h"
#include "support/containers.h"

#include <inttypes.h>
#include <string.h>

enum { AGE_COUNT = 16, RECENT_CONTEXTS = 1 << 16 };

typedef struct {
    uint32_t key;
    ContextTotals *value;
} ContextEntry;

// Of a site at which a context allocates.
typedef struct {
    uint32_t key;
    uint32_t open_contexts;
    bool is_retired; // it goes with its last context
    bool changed;    // since its row was written
    Summary retired; // of its contexts that are
} SiteTotals;

typedef struct {
    uint32_t key;
    Summary value;
} SiteSum;

struct Totals {
    Store *store;
    ContextEntry *contexts;                 // hash map by id, of those not retired
    ContextTotals *recent[RECENT_CONTEXTS]; // a cache in front of it
    SiteTotals *sites;                      // hash map by id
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
    for (size_t i = 0; i < hmlenu(totals->contexts); i++) context_totals_free(totals->contexts[i].value);
    hmfree(totals->contexts);
    hmfree(totals->sites);
    timeline_free(&totals->timeline);
    stack_sums_free(totals->stacks);
    free(totals);
}

static __attribute__((noinline)) ContextTotals *find_context(Totals *totals, uint32_t id) {
    ContextTotals *context = hmget(totals->contexts, id);
    ASSERT(context, "context %" PRIu32 " has no row, or is retired", id);
    return context;
}

static inline ContextTotals *change(Totals *totals, uint64_t id) {
    ContextTotals **recent = &totals->recent[id % RECENT_CONTEXTS];
    if (UNLIKELY(!*recent || (*recent)->id != id)) *recent = find_context(totals, (uint32_t)id);
    (*recent)->changed = true;
    return *recent;
}

// Counts a context for its site, at its first birth.
static __attribute__((noinline)) void join_site(Totals *totals, uint32_t site) {
    if (hmgeti(totals->sites, site) < 0) hmputs(totals->sites, ((SiteTotals){.key = site}));
    hmgetp(totals->sites, site)->open_contexts++;
}

static void add_births(Totals *totals, const BirthRow *births, uint64_t count) {
    for (const BirthRow *birth = births; birth < births + count; birth++) {
        ContextTotals *context = change(totals, birth->context);
        if (UNLIKELY(context->objects++ == 0)) join_site(totals, context->site);
        context->bytes += birth->size;
        uint64_t step = timeline_step(&totals->timeline, birth->clock);
        histogram_add(&context->track->births, step, 1, birth->size);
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
            histogram_add(&context->histograms[MEASURE_OLD_LIFETIME], fate->old_lifetime % PROMOTED_DEAD - 1, 1,
                          fate->size);
            if (fate->old_lifetime & PROMOTED_DEAD)
                histogram_add(&context->histograms[MEASURE_DEAD_PROMOTION], 0, 1, fate->size);
        }
        uint64_t step = timeline_step(&totals->timeline, fate->birth_clock + lifetime);
        histogram_add(&context->track->deaths, step, 1, fate->size);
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
    ContextTotals *context = NEW(ContextTotals);
    context->id = (uint32_t)row[CONTEXT_ID].integer;
    context->site = (uint32_t)row[CONTEXT_SITE].integer;
    context->owns_track = row[CONTEXT_SIBLING].kind == DATUM_NULL;
    context->track = context->owns_track ? timeline_open(&totals->timeline, context->id)
                                         : find_context(totals, (uint32_t)row[CONTEXT_SIBLING].integer)->track;
    hmput(totals->contexts, context->id, context);
    totals->recent[context->id % RECENT_CONTEXTS] = context;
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

static void drop_if_done(Totals *totals, const SiteTotals *site) {
    if (!site->is_retired || site->open_contexts > 0) return;
    uint32_t id = site->key;
    if (site->changed) summary_write(&site->retired, totals->store, id);
    (void)hmdel(totals->sites, id);
}

static void retire_site(Totals *totals, uint32_t id) {
    SiteTotals *site = hmgetp_null(totals->sites, id);
    if (!site) return;
    site->is_retired = true;
    drop_if_done(totals, site);
}

static void retire_context(Totals *totals, uint32_t id) {
    ContextTotals *context = find_context(totals, id);
    context_totals_write(context, totals->store, store_put);
    if (context->objects) {
        SiteTotals *site = hmgetp(totals->sites, context->site);
        summary_add(&site->retired, context);
        site->changed |= context->changed;
        site->open_contexts--;
        drop_if_done(totals, site);
    }
    if (context->owns_track) timeline_close(&totals->timeline, context->track);
    totals->recent[id % RECENT_CONTEXTS] = NULL;
    (void)hmdel(totals->contexts, id);
    context_totals_free(context);
    totals->changed = true; // its drafts must go
}

static int by_id(const void *a, const void *b) {
    uint32_t left = ((const Retirement *)a)->id, right = ((const Retirement *)b)->id;
    return (left > right) - (left < right);
}

// Rows in order of id take least room, and are quickest to unpack.
void totals_retire(Totals *totals, Retirement *retirements, size_t count) {
    qsort(retirements, count, sizeof *retirements, by_id);
    for (size_t i = 0; i < count; i++) {
        if (retirements[i].kind == RETIRED_SITE) {
            retire_site(totals, retirements[i].id);
        } else {
            retire_context(totals, retirements[i].id);
        }
    }
}

// Writes the row of each site that has a context that changed.
static void write_sites(Totals *totals) {
    for (size_t i = 0; i < hmlenu(totals->contexts); i++) {
        ContextTotals *context = totals->contexts[i].value;
        if (!context->objects || !context->changed) continue;
        hmgetp(totals->sites, context->site)->changed = true;
        context->changed = false;
    }
    SiteSum *sums = NULL;
    for (SiteTotals *site = totals->sites; site && site < totals->sites + hmlen(totals->sites); site++) {
        if (site->changed) hmput(sums, site->key, site->retired);
        site->changed = false;
    }
    for (size_t i = 0; i < hmlenu(totals->contexts); i++) {
        const ContextTotals *context = totals->contexts[i].value;
        SiteSum *sum = context->objects ? hmgetp_null(sums, context->site) : NULL;
        if (sum) summary_add(&sum->value, context);
    }
    for (size_t i = 0; i < hmlenu(sums); i++) summary_write(&sums[i].value, totals->store, sums[i].key);
    hmfree(sums);
}

void totals_write(Totals *totals, bool end) {
    Store *store = totals->store;
    if (totals->changed) {
        store_drop_drafts(store);
        for (size_t i = 0; i < hmlenu(totals->contexts); i++)
            context_totals_write(totals->contexts[i].value, store, store_put_draft);
        write_sites(totals);
        write_ages(totals);
        timeline_write(&totals->timeline, store, totals->clock);
    }
    totals->changed = false;
    if (end) stack_sums_finish(totals->stacks);
    STORE_PUT(store, TABLE_META, datum_text("objects"), datum_int(totals->objects));
    STORE_PUT(store, TABLE_META, datum_text("bytes"), datum_int(totals->clock));
}
