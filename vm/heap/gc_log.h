// The lines of the GC log, as HotSpot 17 spells them.
#pragma once

#include "vm/heap/collection.h"

// How long a collection is said to have taken: a fixed cost for each piece of work, so that it is the same on every
// run. The program's clocks do not advance by it.
int64_t modelled_pause_nanos(const Collection *collection);

void gc_log_banner(const Heap *heap);
void gc_log_begin(const Heap *heap, const Collection *collection);
void gc_log_ages(const Heap *heap, const Collection *collection, uint64_t desired_survivor_size);
void gc_log_promotion_failure(const Heap *heap, const Collection *collection);
// A young collection that leads to a full one leaves the lines about each generation to that one.
void gc_log_end(const Heap *heap, const Collection *collection, bool leads_to_full);
void gc_log_exit(const Heap *heap);
