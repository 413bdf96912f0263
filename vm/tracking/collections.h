// What a collection, or the end of the run, makes of the lives: the dead get their fate, and the rest close ranks.
#pragma once

#include "vm/tracking/state.h"

// Settles every life that is left. Nothing is tracked afterwards.
void collections_settle_all(Tracker *tracker);

// It reads the object if that is large.
uint64_t life_size(const Tracker *tracker, const Life *life);
uint64_t life_id(const Tracker *tracker, uint32_t index);
