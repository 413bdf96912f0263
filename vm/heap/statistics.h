// The figures behind Runtime's memory methods and the management beans. Nothing here collects.
#pragma once

#include "vm/model/vm.h"
#include "vm/tracking/tracking.h"

// POOL_SURVIVOR is the from-space. POOL_CLASS_SPACE is a part of POOL_METASPACE.
typedef enum { POOL_EDEN, POOL_SURVIVOR, POOL_OLD, POOL_METASPACE, POOL_CLASS_SPACE, POOL_COUNT } MemoryPool;
typedef enum { COLLECTOR_YOUNG, COLLECTOR_FULL, COLLECTOR_COUNT } CollectorKind;

// As java.lang.management.MemoryUsage: bytes, with a `max` of -1 for no limit.
typedef struct {
    int64_t initial, used, committed, max;
} PoolUsage;

typedef struct {
    uint64_t count;
    int64_t total_nanos; // modelled from the work done
    // The rest describes the latest collection, and is zero until there is one.
    int64_t start_nanos, end_nanos; // uptime
    const char *cause;
    PoolUsage before[POOL_COUNT], after[POOL_COUNT];
} CollectorStatistics;

const char *memory_pool_name(MemoryPool pool);       // "Eden Space"
const char *collector_name(CollectorKind collector); // "Copy"
static inline bool memory_pool_is_heap(MemoryPool pool) { return pool <= POOL_OLD; }
static inline bool collector_manages(CollectorKind collector, MemoryPool pool) {
    return pool <= (collector == COLLECTOR_YOUNG ? POOL_SURVIVOR : POOL_OLD);
}

PoolUsage heap_pool_usage(const Vm *vm, MemoryPool pool);
// The highest seen since the start, or since heap_pool_reset_peak.
PoolUsage heap_pool_peak(const Vm *vm, MemoryPool pool);
void heap_pool_reset_peak(Vm *vm, MemoryPool pool);
// Just after the latest collection that managed the pool; `used` and `committed` are 0 before the first.
PoolUsage heap_pool_after_collection(const Vm *vm, MemoryPool pool);
// The whole heap less one survivor space. `committed` is Runtime.totalMemory, and `max` is Runtime.maxMemory.
PoolUsage heap_usage(const Vm *vm);

const CollectorStatistics *heap_collector_statistics(const Vm *vm, CollectorKind collector);
static inline uint64_t heap_collection_count(const Vm *vm) {
    return heap_collector_statistics(vm, COLLECTOR_YOUNG)->count + heap_collector_statistics(vm, COLLECTOR_FULL)->count;
}
uint64_t heap_unloaded_class_count(const Vm *vm);
// The total size of the objects that a live thread has allocated.
uint64_t heap_thread_allocated_bytes(const Thread *t);
// The same for all that have ended.
uint64_t heap_ended_threads_bytes(const Vm *vm);

Occupancy heap_occupancy(const Vm *vm);

// The one listener is called as each collection ends. It may not touch the Java heap or switch threads.
typedef void CollectionListener(Vm *vm, CollectorKind collector);
void heap_set_collection_listener(Vm *vm, CollectionListener *listener);
