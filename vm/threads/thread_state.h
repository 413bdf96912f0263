// What a thread is doing, be it a platform thread, or a virtual one with or without a carrier.
#pragma once

#include "vm/scheduler/control.h"
#include "vm/threads/blocking.h"

// As the scheduler has it; for an unmounted thread, as it would.
ThreadState thread_state(const Thread *t);
// Whether a timeout will end its wait.
bool thread_has_timeout(const Thread *t);
// As Java sees it. A thread that was woken keeps it until it runs.
JavaThreadStatus thread_status(const Thread *t);
