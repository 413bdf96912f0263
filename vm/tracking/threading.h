// What the scheduler and the monitors tell the tracker, under the rules of tracking.h.
#pragma once

#include "schemas/words.h"
#include "vm/model/vm.h"

// `started` has its id and an empty stack, and has not run. Its object is NULL if it is the main thread.
void track_thread_start(Thread *started);
// t->object has been set (a root that makes it shared), or its name has changed.
void track_thread_name(Thread *t);
// The thread has no Java frames left and still has its object. It makes one more call, as `from` in track_switch.
void track_thread_end(Thread *t);
// Frees t->tracking. Also called after tracker_finish, for the threads that are left.
void track_thread_free(Thread *t);

// `to` is about to run in place of `from`, which is NULL when the main thread first runs.
void track_switch(Thread *from, Thread *to, SwitchReason reason);
// A quantum has ended, or the running thread is about to wait for the outside: a moment for checkpoints and samples.
void track_quantum_end(Thread *t);

// `object` is NULL only for a park with no blocker. A block is reported when it begins, with no ticks, and the enter
// that ends it carries the ticks waited. A wait or park is reported when it begins.
void track_lock(Thread *t, Object *object, LockEvent event, LockState from, LockState to, uint64_t wait_ticks);
