// The table `retention`: what holds the objects of the contexts with the most live bytes.
// A search walks the whole live heap, so it runs only when the heap has doubled since the last one, and at exit.
#pragma once

#include "vm/tracking/state.h"

void retention_after_gc(Tracker *tracker);
void retention_at_exit(Tracker *tracker);
