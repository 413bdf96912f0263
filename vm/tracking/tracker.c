#include "vm/model/clock.h"
#include "vm/model/graph.h"
#include "vm/options/options.h"
#include "vm/tracking/collections.h"
#include "vm/tracking/retention.h"
#include "vm/tracking/samples.h"
#include "vm/tracking/threads.h"

#include <sys/mman.h>

// The smallest object is 8 bytes long with a compact header, and otherwise 16.
static uint64_t granule_shift(const Vm *vm) { return has_compact_headers(&vm->layout) ? 3 : 4; }
static size_t granule_count(const Vm *vm) { return (vm->layout.reserved_size >> granule_shift(vm)) + 2; }

static void *reserve(size_t count, size_t size) { return memory_reserve(count * size, "the tracker's tables"); }

// For the tables that are filled from one end. It is only advice, and saves page faults where it is taken.
static void *reserve_huge(size_t count, size_t size) {
    void *table = reserve(count, size);
    madvise(table, count * size, MADV_HUGEPAGE);
    return table;
}

void tracker_create(Vm *vm, const TrackerUpcalls *upcalls, Recorder *recorder, TrackingDepth depth) {
    Tracker *tracker = vm->tracker = NEW(Tracker);
    size_t capacity = granule_count(vm) < LIFE_LIMIT ? granule_count(vm) : LIFE_LIMIT;
    *tracker = (Tracker){.shown.lives = reserve_huge(capacity, sizeof(Life)),
                         .shown.granule_shift = granule_shift(vm),
                         .vm = vm,
                         .recorder = recorder,
                         .upcalls = upcalls,
                         .events_only = depth == TRACK_EVENTS,
                         .capacity = capacity,
                         .life_count = 1,
                         .first_young = 1,
                         .elder_count = 1,
                         .elders = reserve(capacity, sizeof(Elder)),
                         .destinations = reserve(capacity, sizeof(uint64_t)),
                         .side_table = reserve_huge(granule_count(vm), sizeof(SideWord)),
                         .unpassed_table = reserve(granule_count(vm) / 64 + 2, sizeof(uint64_t)),
                         .side_words = granule_count(vm)};
    uintptr_t words_below_heap = vm->layout.base >> granule_shift(vm);
    tracker->shown.side = (SideWord *)((uintptr_t)tracker->side_table - words_below_heap * sizeof(SideWord));
    tracker->shown.unpassed =
        (uint64_t *)((uintptr_t)tracker->unpassed_table - words_below_heap / 64 * sizeof(uint64_t));
    if (vm->options->flags.BruteForceLifetimes && !tracker->events_only)
        tracker->marks = reserve(capacity, sizeof(Moment));
    sites_create(&tracker->sites);
    contexts_create(&tracker->contexts);
    stacks_create(&tracker->stacks);
    tracker->waits = waits_new();
    resources_start(tracker);
    tracker->censuses = censuses_new();
    samples_start(tracker);
}

void tracker_finish(Thread *t) {
    Tracker *tracker = t->vm->tracker;
    if (tracker->events_only) return;
    track_moment(t->vm, CENSUS_EXIT);
    sample_occupancy(tracker, "exit", 0);
    waits_finish(tracker);
    pins_finish(tracker);
    resources_write(tracker);
    threads_finish(tracker);
    sites_finish(tracker);
    collections_settle_all(tracker);
    recorder_commit_soon(tracker->recorder);
}

void tracker_free(Vm *vm) {
    Tracker *tracker = vm->tracker;
    vm->tracker = NULL;
    memory_unreserve(tracker->shown.lives, tracker->capacity * sizeof(Life));
    memory_unreserve(tracker->elders, tracker->capacity * sizeof(Elder));
    memory_unreserve(tracker->destinations, tracker->capacity * sizeof(uint64_t));
    if (tracker->marks) memory_unreserve(tracker->marks, tracker->capacity * sizeof(Moment));
    memory_unreserve(tracker->side_table, tracker->side_words * sizeof(SideWord));
    memory_unreserve(tracker->unpassed_table, (tracker->side_words / 64 + 2) * sizeof(uint64_t));
    censuses_free(tracker->censuses);
    waits_free(tracker->waits);
    resources_free(tracker);
    sites_free(&tracker->sites);
    contexts_free(&tracker->contexts);
    stacks_destroy(&tracker->stacks);
    hmfree(tracker->hot.stacks);
    for (size_t id = 0; id < arrlenu(tracker->threads); id++) free(tracker->threads[id]);
    arrfree(tracker->threads);
    arrfree(tracker->chained_ids);
    hmfree(tracker->pins.totals);
    arrfree(tracker->gc_clocks);
    arrfree(tracker->work);
    free(tracker);
}

void tracker_release_range(Vm *vm, const uint8_t *start, const uint8_t *end) {
    const Lives *lives = vm_lives(vm);
    memory_release(side_word(lives, (const Object *)start) + 1, side_word(lives, (const Object *)end));
}

void tracker_release_unused(Vm *vm) {
    const Tracker *tracker = vm->tracker;
    memory_release(tracker->shown.lives + tracker->life_count, tracker->shown.lives + tracker->capacity);
    memory_release(tracker->destinations, tracker->destinations + tracker->capacity);
}

uint64_t tracker_object_id(const Vm *vm, const Object *object) {
    return life_id(vm->tracker, life_index(&vm->tracker->shown, object));
}

Object *tracker_find_object(const Vm *vm, uint64_t id) {
    const Tracker *tracker = vm->tracker;
    for (uint32_t low = 1, high = tracker->life_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (life_id(tracker, middle) == id) return life_object(tracker, &tracker->shown.lives[middle]);
        if (life_id(tracker, middle) < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

uint64_t tracker_object_count(const Vm *vm) { return vm->tracker->objects; }
