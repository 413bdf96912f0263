#include "vm/heap/gc_log.h"

#include "vm/heap/state.h"

#include <inttypes.h>

// The model, in nanoseconds; chosen to land near HotSpot's pauses on a desktop processor.
enum { PAUSE_COST = 40000, ROOT_COST = 10, CARD_COST = 60, OBJECT_COST = 20, REFERENCE_COST = 5, BYTES_PER_NANO = 4 };

typedef enum { MARKING, PLANNING, ADJUSTING, MOVING, FULL_PHASE_COUNT } FullPhase;

static int64_t phase_nanos(const CollectionWork *work, FullPhase phase) {
    uint64_t objects = work->objects * OBJECT_COST,
             pointers = work->roots * ROOT_COST + work->references * REFERENCE_COST;
    switch (phase) {
    case MARKING: return objects + pointers;
    case PLANNING: return objects / 2;
    case ADJUSTING: return objects / 2 + pointers;
    default: return work->moved_bytes / BYTES_PER_NANO;
    }
}

int64_t modelled_pause_nanos(const Collection *collection) {
    const CollectionWork *work = &collection->work;
    int64_t nanos = PAUSE_COST + work->cards * CARD_COST + phase_nanos(work, MARKING) + phase_nanos(work, MOVING);
    if (collection->kind == COLLECTOR_FULL) nanos += phase_nanos(work, PLANNING) + phase_nanos(work, ADJUSTING);
    return nanos;
}

// Sizes are rounded down. The type suits "%lld".
static long long kib(uint64_t bytes) { return (long long)(bytes / KIB); }
static long long mib(uint64_t bytes) { return (long long)(bytes / MIB); }

#define COLLECTION_LINE(tags, level, format, ...) \
    log_line(heap->vm, tags, level, "GC(%" PRIu64 ") " format, collection->number, ##__VA_ARGS__)

void gc_log_banner(const Heap *heap) {
    const Vm *vm = heap->vm;
    const HeapSizes *sizes = &heap->sizes;
    int processors = (int)heap->flags->ActiveProcessorCount;
    log_line(vm, LOG_GC, LOG_INFO, "Using Serial");
    log_line(vm, LOG_GC_INIT, LOG_INFO, "Version: %" PRId32 "+tenure-" TENURE_VERSION " (release)",
             vm->release->feature);
    log_line(vm, LOG_GC_INIT, LOG_INFO, "CPUs: %d total, %d available", processors, processors);
    log_line(vm, LOG_GC_INIT, LOG_INFO, "Memory: %lldM", mib(heap->flags->MaxRAM));
    log_line(vm, LOG_GC_INIT, LOG_INFO, "Compressed Oops: %s",
             vm->layout.compressed_references ? "Enabled (32-bit)" : "Disabled");
    log_line(vm, LOG_GC_INIT, LOG_INFO, "Heap Min Capacity: %lldM", mib(sizes->young_initial + sizes->old_initial));
    log_line(vm, LOG_GC_INIT, LOG_INFO, "Heap Initial Capacity: %lldM", mib(sizes->young_initial + sizes->old_initial));
    log_line(vm, LOG_GC_INIT, LOG_INFO, "Heap Max Capacity: %lldM", mib(sizes->young_max + sizes->old_max));
}

static const char *kind_name(const Collection *collection) {
    return collection->kind == COLLECTOR_YOUNG ? "Young" : "Full";
}

void gc_log_begin(const Heap *heap, const Collection *collection) {
    COLLECTION_LINE(LOG_GC_START, LOG_INFO, "Pause %s (%s)", kind_name(collection), collection->cause);
}

void gc_log_ages(const Heap *heap, const Collection *collection, uint64_t desired_survivor_size) {
    uint32_t threshold = heap->tenuring_threshold, max = (uint32_t)heap->flags->MaxTenuringThreshold;
    COLLECTION_LINE(LOG_GC_AGE, LOG_DEBUG,
                    "Desired survivor size %" PRIu64 " bytes, new threshold %u (max threshold %u)",
                    desired_survivor_size, threshold, max);
    if (heap->vm->release->heap.logs_tersely)
        COLLECTION_LINE(LOG_GC_AGE, LOG_TRACE, "Age table:");
    else
        COLLECTION_LINE(LOG_GC_AGE, LOG_TRACE, "Age table with threshold %u (max threshold %u)", threshold, max);
    uint64_t total = 0;
    for (uint32_t age = 1; age < AGE_COUNT; age++) {
        uint64_t bytes = heap->survivor_bytes[age];
        if (bytes == 0) continue;
        total += bytes;
        COLLECTION_LINE(LOG_GC_AGE, LOG_TRACE, "- age %3u: %10" PRIu64 " bytes, %10" PRIu64 " total", age, bytes,
                        total);
    }
}

void gc_log_promotion_failure(const Heap *heap, const Collection *collection) {
    COLLECTION_LINE(LOG_GC_PROMOTION, LOG_INFO, "Promotion failed");
}

static void log_phases(const Heap *heap, const Collection *collection) {
    static const char *const names[FULL_PHASE_COUNT] = {"Mark live objects", "Compute new object addresses",
                                                        "Adjust pointers", "Move objects"};
    for (FullPhase phase = 0; phase < FULL_PHASE_COUNT; phase++) {
        COLLECTION_LINE(LOG_GC_PHASES_START, LOG_INFO, "Phase %d: %s", phase + 1, names[phase]);
        COLLECTION_LINE(LOG_GC_PHASES, LOG_INFO, "Phase %d: %s %.3fms", phase + 1, names[phase],
                        (double)phase_nanos(&collection->work, phase) / 1e6);
    }
}

static PoolUsage sum(PoolUsage a, PoolUsage b) {
    return (PoolUsage){.used = a.used + b.used, .committed = a.committed + b.committed};
}

static PoolUsage young_usage(const PoolUsage *pools) { return sum(pools[POOL_EDEN], pools[POOL_SURVIVOR]); }

static PoolUsage non_class_usage(const PoolUsage *pools) {
    PoolUsage all = pools[POOL_METASPACE], classes = pools[POOL_CLASS_SPACE];
    return (PoolUsage){.used = all.used - classes.used, .committed = all.committed - classes.committed};
}

#define CHANGE_FORMAT "%lldK(%lldK)->%lldK(%lldK)"
#define CHANGE(before, after) kib((before).used), kib((before).committed), kib((after).used), kib((after).committed)

static void log_generations(const Heap *heap, const Collection *collection, const PoolUsage *after) {
    const PoolUsage *before = collection->before;
    COLLECTION_LINE(LOG_GC_HEAP, LOG_INFO, "DefNew: " CHANGE_FORMAT " Eden: " CHANGE_FORMAT " From: " CHANGE_FORMAT,
                    CHANGE(young_usage(before), young_usage(after)), CHANGE(before[POOL_EDEN], after[POOL_EDEN]),
                    CHANGE(before[POOL_SURVIVOR], after[POOL_SURVIVOR]));
    COLLECTION_LINE(LOG_GC_HEAP, LOG_INFO, "Tenured: " CHANGE_FORMAT, CHANGE(before[POOL_OLD], after[POOL_OLD]));
    COLLECTION_LINE(
        LOG_GC_METASPACE, LOG_INFO, "Metaspace: " CHANGE_FORMAT " NonClass: " CHANGE_FORMAT " Class: " CHANGE_FORMAT,
        CHANGE(before[POOL_METASPACE], after[POOL_METASPACE]), CHANGE(non_class_usage(before), non_class_usage(after)),
        CHANGE(before[POOL_CLASS_SPACE], after[POOL_CLASS_SPACE]));
}

void gc_log_end(const Heap *heap, const Collection *collection, bool leads_to_full) {
    const PoolUsage *after = heap->collectors[collection->kind].after;
    if (collection->kind == COLLECTOR_FULL) log_phases(heap, collection);
    if (!leads_to_full) log_generations(heap, collection, after);
    PoolUsage was = sum(young_usage(collection->before), collection->before[POOL_OLD]), is = heap_usage(heap->vm);
    double seconds = (double)modelled_pause_nanos(collection) / 1e9;
    COLLECTION_LINE(LOG_GC, LOG_INFO, "Pause %s (%s) %lldM->%lldM(%lldM) %.3fms", kind_name(collection),
                    collection->cause, mib(was.used), mib(is.used), mib(is.committed), seconds * 1e3);
    COLLECTION_LINE(LOG_GC_CPU, LOG_INFO, "User=%.2fs Sys=0.00s Real=%.2fs", seconds, seconds);
}

// An address is shown as its offset in the heap, which is also what a stored reference holds.
#define ADDRESS_FORMAT "0x%016tx"
#define BOUNDS_FORMAT "[" ADDRESS_FORMAT ", " ADDRESS_FORMAT ", " ADDRESS_FORMAT ")"
#define ADDRESS(pointer) ((ptrdiff_t)heap_offset(&heap->vm->layout, pointer))
#define EXIT_LINE(...) log_line(heap->vm, exit_form(heap)->tags, LOG_INFO, __VA_ARGS__)

typedef struct {
    LogTags tags;
    const char *young, *old, *old_space;
    bool shows_card_boundary;
} ExitForm;

static const ExitForm *exit_form(const Heap *heap) {
    static const ExitForm long_form = {LOG_GC_HEAP_EXIT, "def new generation  ", "tenured generation  ", " the", true};
    static const ExitForm short_form = {LOG_GC_EXIT, "DefNew    ", "Tenured   ", "the ", false};
    return heap->vm->release->heap.logs_tersely ? &short_form : &long_form;
}

static void log_young_space(const Heap *heap, const char *name, const Space *space) {
    EXIT_LINE("  %-4s space %lldK, %3d%% used " BOUNDS_FORMAT, name, kib(space_capacity(space)),
              (int)(space_used(space) * 100 / space_capacity(space)), ADDRESS(space->bottom), ADDRESS(space->top),
              ADDRESS(space->end));
}

static void log_old_generation(const Heap *heap) {
    const Space *space = &heap->old.space;
    uint64_t used = old_used(&heap->old), capacity = space_capacity(space);
    EXIT_LINE(" %s total %lldK, used %lldK " BOUNDS_FORMAT, exit_form(heap)->old, kib(capacity), kib(used),
              ADDRESS(space->bottom), ADDRESS(space->end), ADDRESS(heap->old.limit));
    OWNED_TEXT boundary = text_format(ADDRESS_FORMAT ", ", (ptrdiff_t)align_up(ADDRESS(space->top), 1 << CARD_SHIFT));
    EXIT_LINE("  %s space %lldK, %3d%% used [" ADDRESS_FORMAT ", " ADDRESS_FORMAT ", %s" ADDRESS_FORMAT ")",
              exit_form(heap)->old_space, kib(capacity), (int)(used * 100 / capacity), ADDRESS(space->bottom),
              ADDRESS(space->top), exit_form(heap)->shows_card_boundary ? boundary : "", ADDRESS(space->end));
}

void gc_log_exit(const Heap *heap) {
    PoolUsage all = heap_pool_usage(heap->vm, POOL_METASPACE), classes = heap_pool_usage(heap->vm, POOL_CLASS_SPACE);
    EXIT_LINE("Heap");
    EXIT_LINE(" %s total %lldK, used %lldK " BOUNDS_FORMAT, exit_form(heap)->young,
              kib(space_capacity(&heap->eden) + space_capacity(heap->from)), kib(young_used(heap)),
              ADDRESS(heap->eden.bottom), ADDRESS(heap->survivors[1].end), ADDRESS(heap->old.space.bottom));
    log_young_space(heap, "eden", &heap->eden);
    log_young_space(heap, "from", heap->from);
    log_young_space(heap, "to", heap->to);
    log_old_generation(heap);
    EXIT_LINE(" Metaspace       used %lldK, committed %lldK, reserved %lldK", kib(all.used), kib(all.committed),
              kib(classes.max + align_up(all.committed, 64 * MIB)));
    EXIT_LINE("  class space    used %lldK, committed %lldK, reserved %lldK", kib(classes.used), kib(classes.committed),
              kib(classes.max));
}
