// What the tracker is told of threads that hold each other up. Nothing here changes the run.
#pragma once

#include "vm/tracking/tracking.h"

// Whether parking on `blocker`, which may be NULL, is waiting for a lock, and not for a condition, a latch or work.
bool contention_is_lock(const Vm *vm, const Object *blocker);
// See TrackerUpcalls.
LockHold contention_lock_hold(const Thread *waiter, bool was_idle);

// If there is a tracker, tells it what the program's threads wait for. `circle` is a growable array, or NULL. With
// STALL_CIRCLE only those threads are described.
void contention_note_stall(const Vm *vm, Stall stall, Thread *const *circle);
