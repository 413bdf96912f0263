// How large the generations and their spaces are, from the flags. All sizes are bytes.
#pragma once

#include "support/error.h"
#include "vm/options/flags.h"

#define HEAP_ALIGNMENT (2 * MIB)
#define GENERATION_ALIGNMENT (64 * KIB)

typedef struct {
    uint64_t young_initial, young_max, old_initial, old_max;
} HeapSizes;

// Fails if the initial heap is larger than the maximum.
bool heap_sizes_from_flags(const Flags *flags, HeapSizes *sizes, Error *err);
// One survivor space of a young generation of this size, whose eden already holds so much. Eden is what two leave.
uint64_t survivor_size(const Flags *flags, uint64_t young_size, uint64_t eden_used);
// The size that young takes when its spaces can be laid out anew. `threads` are those alive that are no daemons.
uint64_t young_size_for(const Flags *flags, const HeapSizes *sizes, uint64_t old_capacity, uint32_t threads);

// Old's capacity once it has grown for an object that did not fit.
uint64_t old_capacity_grown(uint64_t capacity, uint64_t object_size, uint64_t old_max);

typedef struct {
    uint64_t used, free_at_top, capacity;
    uint64_t capacity_before; // the young collection that led to this one, if any
} OldUse;

// Old's capacity after a full collection, by MinHeapFreeRatio and MaxHeapFreeRatio. It shrinks by steps, and
// `shrink_percent`, which starts at 0, keeps the next.
uint64_t old_capacity_after_full(const Flags *flags, const HeapSizes *sizes, OldUse old, uint32_t *shrink_percent);
