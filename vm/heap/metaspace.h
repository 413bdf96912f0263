// The method area's accounts. A class is charged about what HotSpot's metadata for it takes, worked out from its class
// file alone, so that the figure depends neither on Tenure's own structures nor on what has been translated.
#pragma once

#include "vm/model/vm.h"

typedef struct {
    uint64_t used;       // all of it
    uint64_t class_used; // the part in the compressed class space
    uint64_t threshold;  // to commit more than this takes a full collection first
} Metaspace;

// What it takes to hold `used` bytes.
uint64_t metaspace_committed(uint64_t used);
// After a full collection: moves the threshold so that 40% to 70% of it is free.
void metaspace_resize(Heap *heap);
