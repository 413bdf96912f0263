// The heap's own state, for the files of vm/heap.
//
//   base | unused | eden | s0 | s1 | (young may grow) | old | (old may grow) |
//
// Invariants outside a collection:
// - Every slot in old that points into young lies on a dirty card.
// - To-space is empty, unless a full collection could not fit everything into the other spaces.
// - Each slot outside the heap that points into young is in a thread, a VM root, a monitor, the young half of the
//   string pool, or YoungMetadata. So a young collection need not look at every class or pooled string.
#pragma once

#include "support/containers.h"
#include "support/fatal.h"
#include "vm/heap/heap.h"
#include "vm/heap/log.h"
#include "vm/heap/metadata.h"
#include "vm/heap/metaspace.h"
#include "vm/heap/old.h"
#include "vm/heap/references.h"
#include "vm/heap/statistics.h"
#include "vm/heap/string_pool.h"
#include "vm/model/graph.h"
#include "vm/options/options.h"
#include "vm/sizing/generations.h"
#include "vm/sizing/tenuring.h"

#include <sys/param.h>

_Static_assert(AGE_COUNT == MARK_MAX_AGE + 1 && (int)HEAP_WORD == OBJECT_ALIGNMENT, "vm/sizing describes this heap");

struct Heap {
    Vm *vm;
    const HeapUpcalls *upcalls;
    uint64_t ended_threads_bytes; // what those threads allocated
    const Flags *flags;
    HeapSizes sizes;
    uint8_t *reservation, *card_table, *card_group_table;
    uint64_t reserved_size; // from Layout.base
    uint64_t *mark_bits;    // one for each word; all clear outside a full collection

    Space eden, survivors[2];
    Space *from, *to;
    OldGeneration old;
    Metaspace metaspace;

    uint32_t tenuring_threshold;
    uint64_t survivor_bytes[AGE_COUNT]; // by age, as of the latest young collection
    PromotionHistory promoted;
    bool young_is_stuck; // the latest full collection left eden in use and a young collection unsafe
    Average allocating_threads;
    uint64_t allocations_since_stress, stress_collections;

    References references;
    StringPool strings;
    YoungMetadata young_metadata;

    Log *log;
    CollectorStatistics collectors[COLLECTOR_COUNT];
    CollectionListener *listener; // or NULL
    PoolUsage peaks[POOL_COUNT], after_collection[POOL_COUNT];
    uint64_t unloaded_classes;
    bool has_run_out; // an OutOfMemoryError has been raised
};

// For NULL too, which is not old.
static inline bool in_old(const Heap *heap, const void *address) {
    return (uintptr_t)address >= (uintptr_t)heap->old.space.bottom;
}

static inline uint64_t young_used(const Heap *heap) { return space_used(&heap->eden) + space_used(heap->from); }

// How many slots of a frame hold an object depends on its translation, which must not show in the time of a pause.
static inline bool root_takes_time(const Heap *heap, const RootWalker *walker) {
    return walker->kind != ROOT_THREAD || !rules_have(heap->vm->options->rules, RULE_UNTIMED_FRAMES);
}

// Sets the bounds of eden and the survivor spaces, which must be empty, for a young generation of `size` bytes.
void young_resize(Heap *heap, uint64_t size);
// Notes the present usage of each pool if it is the highest so far.
void statistics_update_peaks(Heap *heap);
// Acts on the flags for running out of memory, and leaves the error pending. Returns false.
bool heap_out_of_memory(Thread *t, const char *message) __attribute__((cold));
