// Running and suspending virtual threads. Java schedules them; each is a Thread of its own from its first mount.
#pragma once

#include "vm/model/vm.h"

// The values that Continuation.doYield returns.
typedef enum { NOT_PINNED = 0, PINNED_CRITICAL = 2, PINNED_NATIVE = 3, PINNED_MONITOR = 4 } Pinning;

// Continuation.enterSpecial: runs the carrier's current virtual thread until it ends or yields. May leave an exception
// pending.
void continuation_run(Thread *carrier, Handle continuation);

// These two are for a mounted thread.
Pinning continuation_pinning(const Thread *t);
// Continuation.doYield. If it is not pinned, it leaves STACK_SUSPENDED or an OutOfMemoryError pending. May collect.
Pinning continuation_yield(Thread *t);

// Continuation.pin and unpin. The second returns false if there was no pin.
void continuation_pin(Thread *t);
bool continuation_unpin(Thread *t);

// Blocks until an unmounted thread may try again to enter a monitor, and returns that. Only one thread may call it.
Thread *continuation_await_unblocked(Thread *t);

// For the collector: visits the objects of the shelved threads, all or the young ones. The visitor clears a dead one's.
void continuations_visit_weak(Vm *vm, bool all, RootVisitor *visitor);
// Ends those threads, once the heap is whole.
void continuations_end_dead(Vm *vm);
