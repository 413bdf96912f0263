#include "vm/tracking/retention.h"

#include "vm/tracking/collections.h"
#include "vm/tracking/edges.h"
#include "vm/tracking/paths.h"

enum { LEAST_HEAP_BYTES = 1 << 20, CONTEXTS_PER_SEARCH = 24 };

// As a holder, for an object that a root holds.
#define ROOT UINT32_MAX

typedef struct {
    uint32_t context;
    uint32_t example; // the index of the object in the middle, by age: typical even if the first and last are not
    uint64_t bytes, bytes_before;
} Holding;

// Breadth first, so that each chain is a shortest one.
typedef struct {
    Tracker *tracker;
    uint32_t *holders; // by life index: the one it was first reached from, or 0
    uint32_t *queue;
    uint32_t queued, done, current;
} Search;

static inline void reach(void *context, Object *object) {
    Search *search = context;
    uint32_t index = life_index(&search->tracker->shown, object);
    if (search->holders[index]) return;
    search->holders[index] = search->current;
    search->queue[search->queued++] = index;
}

static void drain(Search *search) {
    const Tracker *tracker = search->tracker;
    while (search->done < search->queued) {
        search->current = search->queue[search->done++];
        const Life *life = &tracker->shown.lives[search->current];
        if (life->has_edges) edges_visit(tracker->vm, life_object(tracker, life), reach, search);
    }
    search->current = ROOT;
}

// A static field explains more than a local variable that holds the same thing, so classes are searched first.
static void search_heap(Search *search) {
    Vm *vm = search->tracker->vm;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        if (cls && cls->is_permanent && cls->mirror) reach(search, cls->mirror);
    }
    drain(search);
    edges_visit_roots(vm, reach, search);
    drain(search);
}

// Returns, for each context, the first that differs from it in its thread alone.
static uint32_t *first_contexts(const Sites *sites) {
    struct {
        ContextKey key;
        uint32_t value;
    } *families = NULL;
    uint32_t *firsts = NEW_ARRAY(uint32_t, arrlenu(sites->contexts));
    for (uint32_t id = 1; id < arrlenu(sites->contexts); id++) {
        ContextKey key = sites->contexts[id];
        key.thread = 0;
        if (hmgeti(families, key) < 0) hmput(families, key, id);
        firsts[id] = hmget(families, key);
    }
    hmfree(families);
    return firsts;
}

// Returns one for each context, by id. What all threads made at a site counts for the first of its contexts.
static Holding *sum_holdings(const Search *search, size_t count) {
    const Tracker *tracker = search->tracker;
    uint32_t *firsts = first_contexts(&tracker->sites);
    Holding *holdings = NEW_ARRAY(Holding, count);
    for (uint32_t index = 1; index < tracker->life_count; index++) {
        const Life *life = &tracker->shown.lives[index];
        if (search->holders[index]) holdings[firsts[life->context]].bytes += life_size(tracker, life);
    }
    for (uint32_t index = 1; index < tracker->life_count; index++) {
        const Life *life = &tracker->shown.lives[index];
        Holding *holding = &holdings[firsts[life->context]];
        if (!search->holders[index] || holding->bytes_before > holding->bytes / 2) continue;
        holding->bytes_before += life_size(tracker, life);
        holding->context = firsts[life->context];
        holding->example = index;
    }
    free(firsts);
    return holdings;
}

static int most_bytes_first(const void *a, const void *b) {
    const Holding *left = a, *right = b;
    if (left->bytes != right->bytes) return left->bytes > right->bytes ? -1 : 1;
    return (left->context > right->context) - (left->context < right->context);
}

static void write_holding(const Search *search, const Holding *holding, uint64_t gc) {
    Tracker *tracker = search->tracker;
    if (holding->bytes <= hmget(tracker->retained, holding->context)) return;
    hmput(tracker->retained, holding->context, holding->bytes);
    const Object **chain = NULL;
    for (uint32_t index = holding->example; index != ROOT; index = search->holders[index]) {
        arrput(chain, life_object(tracker, &tracker->shown.lives[index]));
    }
    PathText text = path_describe(tracker->vm, chain, arrlenu(chain));
    RECORDER_PUT(tracker->recorder, TABLE_RETENTION, datum_int(holding->context), datum_id(gc),
                 datum_int(holding->bytes), datum_text(text.root), datum_text(text.path));
    free(text.root);
    free(text.path);
    arrfree(chain);
}

static void find_retention(Tracker *tracker, uint64_t gc) {
    Search search = {.tracker = tracker,
                     .holders = NEW_ARRAY(uint32_t, tracker->life_count),
                     .queue = NEW_ARRAY(uint32_t, tracker->life_count),
                     .current = ROOT};
    search_heap(&search);
    size_t count = arrlenu(tracker->sites.contexts);
    Holding *holdings = sum_holdings(&search, count);
    qsort(holdings, count, sizeof *holdings, most_bytes_first);
    for (size_t i = 0; i < count && i < CONTEXTS_PER_SEARCH; i++) write_holding(&search, &holdings[i], gc);
    free(holdings);
    free(search.holders);
    free(search.queue);
}

void retention_after_gc(Tracker *tracker) {
    if (tracker->uncollected_bytes < LEAST_HEAP_BYTES || tracker->uncollected_bytes < 2 * tracker->retention_bytes)
        return;
    tracker->retention_bytes = tracker->uncollected_bytes;
    find_retention(tracker, tracker->gc.id);
}

void retention_at_exit(Tracker *tracker) { find_retention(tracker, 0); }
