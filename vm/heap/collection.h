// One collection, young or full. The collectors move objects and tell the tracker of survivors; all that surrounds
// that (when to run, resizing, statistics, logs) is in policy.c. Neither collector recurses, or switches threads.
#pragma once

#include "vm/heap/statistics.h"

// Each does all that the one before does.
typedef enum {
    FULL_NORMAL,
    FULL_COMPACTING,  // a free-list old generation is compacted too
    FULL_LAST_RESORT, // soft references are cleared
} FullMode;

// What a pause time is modelled from.
typedef struct {
    uint64_t roots, cards;
    uint64_t objects, references; // that were kept, and that were followed in them
    uint64_t moved_bytes;
} CollectionWork;

typedef struct {
    Thread *thread;
    CollectorKind kind;
    const char *cause;
    uint64_t number; // from 0, as in the log
    PoolUsage before[POOL_COUNT];
    CollectionWork work;
} Collection;

// Copies the live objects of eden and from-space to to-space or old, and swaps the survivor spaces. Returns false if
// some fitted nowhere: those stay where they were, the heap is whole, and a full collection has to follow.
bool young_collect(Heap *heap, CollectionWork *work);
// In place of a young collection that is not safe to try: everything survives where it is.
void young_skip(Heap *heap);
void full_collect(Heap *heap, FullMode mode, CollectionWork *work);
