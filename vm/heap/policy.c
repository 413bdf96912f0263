#include "vm/heap/policy.h"

#include "vm/heap/check.h"
#include "vm/heap/gc_log.h"
#include "vm/heap/state.h"
#include "vm/heap/tlab.h"
#include "vm/model/invariants.h"
#include "vm/scheduler/scheduler.h"

static const char ALLOCATION_FAILURE[] = "Allocation Failure";

static bool puts_off_full(const Heap *heap) { return heap->vm->release->heap.puts_off_full; }

// ---- Around each collection

static Collection begin(Thread *t, CollectorKind kind, const char *cause) {
    Heap *heap = t->vm->heap;
    ASSERT_MAY_COLLECT(t);
    still_region_begin(t->vm);
    Collection collection = {.thread = t, .kind = kind, .cause = cause};
    collection.number = heap->collectors[COLLECTOR_YOUNG].count + heap->collectors[COLLECTOR_FULL].count;
    for (MemoryPool pool = 0; pool < POOL_COUNT; pool++) collection.before[pool] = heap_pool_usage(t->vm, pool);
    tlabs_retire(heap);
    statistics_update_peaks(heap);
    if (heap->flags->VerifyHeap) heap_check(heap);
    gc_log_begin(heap, &collection);
    if (kind == COLLECTOR_FULL) heap->upcalls->before_unloading(t->vm);
    if (t->vm->tracker) track_gc_begin(t, kind == COLLECTOR_FULL, cause);
    return collection;
}

static void count_collection(Heap *heap, const Collection *collection) {
    CollectorStatistics *statistics = &heap->collectors[collection->kind];
    statistics->count++;
    statistics->cause = collection->cause;
    statistics->start_nanos = clock_uptime_nanos(heap->vm);
    statistics->end_nanos = statistics->start_nanos + modelled_pause_nanos(collection);
    statistics->total_nanos += modelled_pause_nanos(collection);
    for (MemoryPool pool = 0; pool < POOL_COUNT; pool++) {
        statistics->before[pool] = collection->before[pool];
        statistics->after[pool] = heap_pool_usage(heap->vm, pool);
        if (collector_manages(collection->kind, pool)) heap->after_collection[pool] = statistics->after[pool];
    }
    statistics_update_peaks(heap);
}

static void end(Heap *heap, const Collection *collection, bool leads_to_full) {
    tlabs_resize(heap);
    count_collection(heap, collection);
    if (!heap->flags->CollectEvery) clock_add_work(heap->vm, modelled_pause_nanos(collection));
    gc_log_end(heap, collection, leads_to_full);
    heap->upcalls->end_dead_threads(heap->vm);
    if (heap->vm->tracker) track_gc_end(collection->thread, heap->tenuring_threshold);
    references_hand_over(collection->thread);
    if (heap->listener) heap->listener(heap->vm, collection->kind);
    heap_check_spaces(heap);
    if (heap->flags->VerifyHeap) heap_check(heap);
    still_region_end(&heap->vm);
}

// Young follows old's capacity, but its spaces can be laid out anew only while both survivors are empty.
static void resize_young(Heap *heap) {
    if (!space_is_empty(heap->from) || !space_is_empty(heap->to)) return;
    ThreadCounts threads = scheduler_thread_counts(heap->vm);
    uint64_t size = young_size_for(heap->flags, &heap->sizes, space_capacity(&heap->old.space),
                                   (uint32_t)(threads.live - threads.daemons));
    uint64_t present = (uint64_t)(heap->survivors[1].end - heap->eden.bottom);
    if (size > present || (size < present && space_is_empty(&heap->eden))) young_resize(heap, size);
}

// ---- Young collections

static bool young_collection_is_safe(const Heap *heap) {
    return space_is_empty(heap->to) && promotion_is_safe(&heap->promoted, old_available(&heap->old), young_used(heap));
}

static void adjust_tenuring_threshold(Heap *heap, const Collection *collection) {
    heap->tenuring_threshold = tenuring_threshold_for(heap->flags, space_capacity(heap->to), heap->survivor_bytes);
    gc_log_ages(heap, collection, desired_survivor_bytes(heap->flags, space_capacity(heap->to)));
}

static bool try_young_collection(Heap *heap, Collection *collection) {
    if (!young_collection_is_safe(heap)) {
        young_skip(heap);
        return false;
    }
    if (!young_collect(heap, &collection->work)) {
        gc_log_promotion_failure(heap, collection);
        return false;
    }
    adjust_tenuring_threshold(heap, collection);
    return true;
}

// ---- Full collections

static void collect_full(Thread *t, const char *cause, FullMode mode, uint64_t old_capacity_before) {
    Heap *heap = t->vm->heap;
    if (mode == FULL_NORMAL && heap->old.is_fragmented && heap->young_is_stuck) mode = FULL_COMPACTING;
    Collection collection = begin(t, COLLECTOR_FULL, cause);
    uint64_t used_before = old_used(&heap->old);
    full_collect(heap, mode, &collection.work);
    if (puts_off_full(heap)) promotion_sample(&heap->promoted, MAX(old_used(&heap->old), used_before) - used_before);
    old_resize(heap, old_capacity_before);
    resize_young(heap);
    metaspace_resize(heap);
    heap->young_is_stuck = (puts_off_full(heap) || !young_collection_is_safe(heap)) && !space_is_empty(&heap->eden);
    end(heap, &collection, false);
}

void policy_collect_full(Thread *t, const char *cause, FullMode mode) {
    collect_full(t, cause, mode, space_capacity(&t->vm->heap->old.space));
}

// For a release that puts off full collections.
static void collect_young_or_full(Thread *t, const char *cause) {
    Heap *heap = t->vm->heap;
    bool succeeded = false;
    if (young_collection_is_safe(heap)) {
        uint64_t used_before = old_used(&heap->old);
        Collection collection = begin(t, COLLECTOR_YOUNG, cause);
        succeeded = try_young_collection(heap, &collection);
        promotion_sample(&heap->promoted, old_used(&heap->old) - used_before);
        if (succeeded) heap->young_is_stuck = false;
        if (succeeded) resize_young(heap);
        end(heap, &collection, false);
    }
    if (!succeeded) policy_collect_full(t, cause, FULL_NORMAL);
}

// `request` is the size of the object that needs room, or 0.
static void collect_young(Thread *t, const char *cause, uint64_t request) {
    Heap *heap = t->vm->heap;
    if (puts_off_full(heap)) {
        collect_young_or_full(t, cause);
        return;
    }
    uint64_t capacity_before = space_capacity(&heap->old.space), used_before = old_used(&heap->old);
    Collection collection = begin(t, COLLECTOR_YOUNG, cause);
    bool succeeded = try_young_collection(heap, &collection);
    promotion_sample(&heap->promoted, old_used(&heap->old) - used_before);
    bool needs_full = !succeeded || request > space_free(&heap->eden) ||
                      old_needs_collection(old_free(&heap->old), space_capacity(&heap->old.space), capacity_before);
    if (!needs_full) resize_young(heap);
    end(heap, &collection, needs_full);
    if (needs_full) collect_full(t, cause, FULL_NORMAL, capacity_before);
}

void heap_collect_full(Thread *t, const char *cause) {
    Heap *heap = t->vm->heap;
    if (heap->flags->ScavengeBeforeFullGC && young_collection_is_safe(heap)) collect_young(t, cause, 0);
    policy_collect_full(t, cause, FULL_NORMAL);
}

void policy_stress(Thread *t) {
    Heap *heap = t->vm->heap;
    if (++heap->allocations_since_stress < (uint64_t)heap->flags->CollectEvery) return;
    heap->allocations_since_stress = 0;
    if (++heap->stress_collections == (uint64_t)heap->flags->CollectFullEvery) {
        heap->stress_collections = 0;
        policy_collect_full(t, "CollectEvery", FULL_NORMAL);
    } else {
        collect_young(t, "CollectEvery", 0);
    }
}

// ---- Allocation

static uint8_t *allocate_young(Heap *heap, uint64_t size) {
    if (size_is_pretenured(heap->flags, size)) return NULL;
    uint8_t *start = space_allocate(&heap->eden, size);
    return start || !heap->young_is_stuck || puts_off_full(heap) ? start : space_allocate(heap->from, size);
}

static uint8_t *allocate_anywhere(Heap *heap, uint64_t size) {
    uint8_t *start = allocate_young(heap, size);
    return start ? start : old_allocate(&heap->old, size);
}

static uint8_t *allocate_growing(Heap *heap, uint64_t size) {
    uint8_t *start = allocate_young(heap, size);
    return start ? start : old_allocate_growing(&heap->old, size);
}

static uint8_t *allocate_after_collecting(Thread *t, uint64_t size) {
    Heap *heap = t->vm->heap;
    if ((heap->young_is_stuck && !puts_off_full(heap)) || size_is_pretenured(heap->flags, size)) {
        policy_collect_full(t, ALLOCATION_FAILURE, FULL_NORMAL);
    } else {
        collect_young(t, ALLOCATION_FAILURE, size);
    }
    uint8_t *start = allocate_growing(heap, size);
    if (!start && heap->old.is_fragmented) {
        policy_collect_full(t, ALLOCATION_FAILURE, FULL_COMPACTING);
        start = allocate_growing(heap, size);
    }
    if (start) return start;
    policy_collect_full(t, ALLOCATION_FAILURE, FULL_LAST_RESORT);
    return allocate_growing(heap, size);
}

uint8_t *policy_allocate(Thread *t, uint64_t size) {
    Heap *heap = t->vm->heap;
    bool may_be_old =
        size_is_pretenured(heap->flags, size) || size > space_capacity(&heap->eden) || heap->young_is_stuck;
    uint8_t *start = may_be_old ? allocate_anywhere(heap, size) : allocate_young(heap, size);
    return start ? start : allocate_after_collecting(t, size);
}
