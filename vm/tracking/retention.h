// The table `retention`: what holds the objects of the contexts with the most live bytes.
#pragma once

#include "vm/tracking/state.h"

// It has to search the whole live heap, so it does nothing unless the heap has grown several times over since it last
// did.
void retention_after_gc(Tracker *tracker);
// `holders` are as reachable_holders gives them, and `gc` is 0 at exit.
void retention_write(Tracker *tracker, const uint32_t *holders, uint64_t gc);
