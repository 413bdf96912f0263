// A search of the heap for all that is strongly reachable. It goes breadth first, so each chain is a shortest one.
#pragma once

#include "vm/tracking/state.h"

// As the holder of an object that a root holds.
#define HELD_BY_ROOT UINT32_MAX

// For each Life, the index of the one that it was first reached from, or 0 if it is unreachable. The caller frees them.
uint32_t *reachable_holders(Tracker *tracker);
