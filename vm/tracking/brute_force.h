// -XX:+BruteForceLifetimes: the definition of a lifetime, carried out to the letter, for testing the stamps against.
// At every allocation, all that the roots reach gets the current moment in Tracker.marks.
#pragma once

#include "vm/tracking/state.h"

void brute_force_allocation(Tracker *tracker, Object *born);
// Marks an object and all that it reaches: for one that comes back from weak reachability between two allocations.
void brute_force_mark(Tracker *tracker, Object *object);
void brute_force_mark_roots(Tracker *tracker);
