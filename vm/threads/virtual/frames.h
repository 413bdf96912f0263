// Where a virtual thread's frames lie. While it is mounted, they are above its carrier's. Otherwise they are in a block
// of their own, in which they can still be walked, with every reference moved to an array that hangs from the thread's
// Continuation. So they keep objects alive only while the thread is reachable, and the collector knows nothing of them.
#pragma once

#include "vm/model/vm.h"

// Gives a new thread an empty stack.
void frames_begin(Thread *t, const Thread *carrier);
// Makes the array large enough for the running thread's frames. False with OutOfMemoryError pending. May collect.
bool frames_reserve(Thread *t);

// The rest never collect.

// Moves the frames out. They are as they were at frames_reserve.
void frames_freeze(Thread *t);
bool frames_fit_on(const Thread *t, const Thread *carrier);
void frames_thaw(Thread *t, const Thread *carrier);

// What a slot of frozen frames refers to.
Object *frames_frozen_reference(const Thread *t, const Value *slot);

// The unmounted thread that a Continuation belongs to, or NULL.
Thread *frames_owner(const Vm *vm, const Object *continuation);
