#include "vm/heap/state.h"

const char *memory_pool_name(MemoryPool pool) {
    static const char *const names[POOL_COUNT] = {"Eden Space", "Survivor Space", "Tenured Gen", "Metaspace",
                                                  "Compressed Class Space"};
    return names[pool];
}

const char *collector_name(CollectorKind collector) {
    return collector == COLLECTOR_YOUNG ? "Copy" : "MarkSweepCompact";
}

static uint64_t eden_size(const Flags *flags, uint64_t young_size) {
    return young_size - 2 * survivor_size(flags, young_size, 0);
}

PoolUsage heap_pool_usage(const Vm *vm, MemoryPool pool) {
    const Heap *heap = vm->heap;
    const Flags *flags = heap->flags;
    const HeapSizes *sizes = &heap->sizes;
    const Metaspace *metaspace = &heap->metaspace;
    switch (pool) {
    case POOL_EDEN:
        return (PoolUsage){eden_size(flags, sizes->young_initial), space_used(&heap->eden), space_capacity(&heap->eden),
                           MAX(eden_size(flags, sizes->young_max), space_capacity(&heap->eden))};
    case POOL_SURVIVOR:
        return (PoolUsage){survivor_size(flags, sizes->young_initial, 0), space_used(heap->from),
                           space_capacity(heap->from), survivor_size(flags, sizes->young_max, 0)};
    case POOL_OLD:
        return (PoolUsage){sizes->old_initial, old_used(&heap->old), space_capacity(&heap->old.space), sizes->old_max};
    case POOL_METASPACE:
        return (PoolUsage){0, metaspace->used, metaspace_committed(metaspace->used),
                           flags->MaxMetaspaceSize == INT64_MAX ? -1 : flags->MaxMetaspaceSize};
    default:
        return (PoolUsage){0, metaspace->class_used, metaspace_committed(metaspace->class_used),
                           flags->CompressedClassSpaceSize};
    }
}

PoolUsage heap_pool_peak(const Vm *vm, MemoryPool pool) {
    PoolUsage peak = heap_pool_usage(vm, pool);
    peak.used = MAX(peak.used, vm->heap->peaks[pool].used);
    peak.committed = MAX(peak.committed, vm->heap->peaks[pool].committed);
    peak.max = MAX(peak.max, peak.max < 0 ? -1 : vm->heap->peaks[pool].max);
    return peak;
}

void statistics_update_peaks(Heap *heap) {
    for (MemoryPool pool = 0; pool < POOL_COUNT; pool++) heap->peaks[pool] = heap_pool_peak(heap->vm, pool);
}

void heap_pool_reset_peak(Vm *vm, MemoryPool pool) { vm->heap->peaks[pool] = heap_pool_usage(vm, pool); }

PoolUsage heap_pool_after_collection(const Vm *vm, MemoryPool pool) {
    PoolUsage after = vm->heap->after_collection[pool], now = heap_pool_usage(vm, pool);
    return after.committed > 0 ? after : (PoolUsage){.initial = now.initial, .max = now.max};
}

PoolUsage heap_usage(const Vm *vm) {
    const Heap *heap = vm->heap;
    const HeapSizes *sizes = &heap->sizes;
    uint64_t committed = space_capacity(&heap->eden) + space_capacity(heap->from) + space_capacity(&heap->old.space);
    uint64_t max = sizes->young_max - survivor_size(heap->flags, sizes->young_max, 0) + sizes->old_max;
    return (PoolUsage){sizes->young_initial + sizes->old_initial, young_used(heap) + old_used(&heap->old), committed,
                       MAX(max, committed)};
}

const CollectorStatistics *heap_collector_statistics(const Vm *vm, CollectorKind collector) {
    return &vm->heap->collectors[collector];
}

uint64_t heap_unloaded_class_count(const Vm *vm) { return vm->heap->unloaded_classes; }

// The class library does the accounting for direct buffers, and enforces their limit.
static SpaceUse direct_memory_use(const Vm *vm) {
    const Flags *flags = vm->heap->flags;
    SpaceUse use = {0, flags->given.MaxDirectMemorySize ? flags->MaxDirectMemorySize : heap_usage(vm).max};
    const Class *bits = vm->jdk.classes[CLASS_Bits];
    const Object *counter = bits && bits->mirror ? JDK_REF(vm, bits->mirror, Bits_TOTAL_CAPACITY) : NULL;
    if (counter) use.used = JDK_VALUE(const int64_t, vm, counter, AtomicLong_value);
    return use;
}

static SpaceUse use_of(const Space *space) { return (SpaceUse){space_used(space), space_capacity(space)}; }

Occupancy heap_occupancy(const Vm *vm) {
    const Heap *heap = vm->heap;
    const OldGeneration *old = &heap->old;
    return (Occupancy){
        .eden = use_of(&heap->eden),
        .s0 = use_of(&heap->survivors[0]),
        .s1 = use_of(&heap->survivors[1]),
        .old = {old_used(old), space_capacity(&old->space)},
        .metaspace = {heap->metaspace.used, metaspace_committed(heap->metaspace.used)},
        .direct = direct_memory_use(vm),
        .old_free_blocks = old->free.count + (space_free(&old->space) > 0),
        .old_largest_free = MAX(free_list_largest(&old->free), space_free(&old->space)),
    };
}

void heap_set_collection_listener(Vm *vm, CollectionListener *listener) { vm->heap->listener = listener; }
