// The second half of the Merlin algorithm: an object was reachable for as long as any that refers to it.
#pragma once

#include "vm/tracking/state.h"

// Whether a collection is taking an object's memory.
static inline bool life_is_ending(const Life *life, bool is_full) {
    return !life->survives && (is_full || life->space != TRACE_OLD);
}

// Spreads the stamps of the ending lives, which lie from index `first` on, into all that they refer to. Afterwards
// their own stamps are final. It takes O(n log n) time at worst, and linear time for what programs mostly build.
void spread_stamps(Tracker *tracker, uint32_t first, bool is_full);
