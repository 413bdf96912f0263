#include "vm/tracking/retention.h"

#include "vm/tracking/collections.h"
#include "vm/tracking/paths.h"
#include "vm/tracking/reachable.h"

enum { LEAST_HEAP_BYTES = 1 << 20, GROWTH_BETWEEN_SEARCHES = 3, CONTEXTS_PER_SEARCH = 24 };

typedef struct {
    uint32_t slot, id; // of the context
    uint32_t example;  // the index of the object in the middle, by age: typical even if the first and last are not
    uint64_t bytes, bytes_before;
} Holding;

// Returns one for each context, by slot. What all threads made at a site counts for the first of its contexts.
static Holding *sum_holdings(const Tracker *tracker, const uint32_t *holders, size_t count) {
    const Context *contexts = tracker->contexts.all;
    Holding *holdings = NEW_ARRAY(Holding, count);
    for (uint32_t index = 1; index < tracker->life_count; index++) {
        const Life *life = &tracker->shown.lives[index];
        if (holders[index]) holdings[contexts[life->context].first].bytes += life_size(tracker, life);
    }
    for (uint32_t index = 1; index < tracker->life_count; index++) {
        const Life *life = &tracker->shown.lives[index];
        Holding *holding = &holdings[contexts[life->context].first];
        if (!holders[index] || holding->bytes_before > holding->bytes / 2) continue;
        holding->bytes_before += life_size(tracker, life);
        holding->slot = contexts[life->context].first;
        holding->id = context_id(tracker, holding->slot);
        holding->example = index;
    }
    return holdings;
}

static int most_bytes_first(const void *a, const void *b) {
    const Holding *left = a, *right = b;
    if (left->bytes != right->bytes) return left->bytes > right->bytes ? -1 : 1;
    return (left->id > right->id) - (left->id < right->id);
}

static void write_holding(Tracker *tracker, const uint32_t *holders, const Holding *holding, uint64_t gc) {
    Context *context = &tracker->contexts.all[holding->slot];
    if (holding->bytes <= context->retained_bytes) return;
    context->retained_bytes = holding->bytes;
    const Object **chain = NULL;
    for (uint32_t index = holding->example; index != HELD_BY_ROOT; index = holders[index]) {
        arrput(chain, life_object(tracker, &tracker->shown.lives[index]));
    }
    PathText text = path_describe(tracker->vm, chain, arrlenu(chain));
    RECORDER_PUT(tracker->recorder, TABLE_RETENTION, datum_int(holding->id), datum_id(gc), datum_int(holding->bytes),
                 datum_text(text.root), datum_text(text.path));
    free(text.root);
    free(text.path);
    arrfree(chain);
}

void retention_write(Tracker *tracker, const uint32_t *holders, uint64_t gc) {
    size_t count = arrlenu(tracker->contexts.all);
    Holding *holdings = sum_holdings(tracker, holders, count);
    qsort(holdings, count, sizeof *holdings, most_bytes_first);
    for (size_t i = 0; i < count && i < CONTEXTS_PER_SEARCH; i++) write_holding(tracker, holders, &holdings[i], gc);
    free(holdings);
}

void retention_after_census(const Tree *tree, uint64_t reachable_bytes, CensusMoment moment) {
    Tracker *tracker = tree->tracker;
    if (reachable_bytes < LEAST_HEAP_BYTES ||
        reachable_bytes <= (moment == CENSUS_RUNNING ? GROWTH_BETWEEN_SEARCHES : 1) * tracker->retention_bytes)
        return;
    tracker->retention_bytes = reachable_bytes;
    uint32_t *holders = NEW_ARRAY(uint32_t, tracker->life_count);
    for (const Node *node = tree->nodes + 1; node < tree->nodes + tree->strong_count; node++)
        holders[node->life] = node->parent ? tree->nodes[node->parent].life : HELD_BY_ROOT;
    retention_write(tracker, holders, tracker->gc.id);
    free(holders);
}
