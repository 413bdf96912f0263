// Threads, their switches and their locks.
#pragma once

#include "vm/tracking/state.h"

// Writes the names of the threads that are still alive, which may have changed since they started.
void threads_finish(Tracker *tracker);
