// Threads, their switches and their locks.
#pragma once

#include "vm/tracking/state.h"

// Writes the names of the threads that are still alive, which may have changed since they started.
void threads_finish(Tracker *tracker);
// Puts it in Tracker.chained_ids, if it is not there.
void threads_note_chain(Tracker *tracker, const Thread *t);
