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
// One survivor space of a young generation of this size. Eden is what two of them leave.
uint64_t survivor_size(const Flags *flags, uint64_t young_size);
