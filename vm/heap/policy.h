// Where an object goes when no TLAB takes it, and which collections run when, by the rules of HotSpot's Serial heap.
// Everything here may collect.
#pragma once

#include "vm/heap/collection.h"

// Returns NULL, with nothing pending, if no collection can make room.
uint8_t *policy_allocate(Thread *t, uint64_t size);
// Counts an allocation for -XX:CollectEvery.
void policy_stress(Thread *t);
void policy_collect_full(Thread *t, const char *cause, FullMode mode);
