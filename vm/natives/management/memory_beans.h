// The beans for memory pools and their managers, as HotSpot's Serial collector has them. They are made on first use.
// Each function that returns an object gives NULL with an exception pending, and may collect and switch threads.
#pragma once

#include "vm/heap/statistics.h"

// Tools expect a pool of machine code beside the heap's own pools. Tenure generates none, so it stays empty.
#define POOL_CODE_CACHE POOL_COUNT
enum { BEAN_POOL_COUNT = POOL_COUNT + 1 };
// The first two managers are the collectors.
enum { MANAGER_METASPACE = COLLECTOR_COUNT, MANAGER_CODE_CACHE, MANAGER_COUNT };

typedef struct {
    Handle pools[BEAN_POOL_COUNT], managers[MANAGER_COUNT]; // roots; a slot is NULL until the bean is made
} MemoryBeans;

// What a bean stands for.
MemoryPool pool_of_bean(const Vm *vm, const Object *bean);
CollectorKind collector_of_bean(const Vm *vm, const Object *bean);

// A java.lang.management.MemoryUsage.
Object *memory_usage_new(Thread *t, PoolUsage usage);
// The com.sun.management.GcInfo of a collection, for a collector's GcInfoBuilder.
Object *gc_info_new(Thread *t, Handle builder, const CollectorStatistics *collection);
