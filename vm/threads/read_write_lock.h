// Whom a thread waits for at a ReentrantReadWriteLock that has no writer. Such a lock names no owner, so this reads its
// queue and the threads' own counts. Nothing here collects or switches threads.
#pragma once

#include "vm/model/vm.h"

// `blocker` is what `waiter` is parked on; for any other kind of object, or NULL, both give NULL.

// The thread at the front of the lock's queue, if that is another.
Thread *read_write_lock_ahead(const Thread *waiter, const Object *blocker);
// If it is at the front and wants to write: the threads that hold the read lock, which may include itself, as a
// growable array that the caller frees.
Thread **read_write_lock_readers(const Thread *waiter, const Object *blocker);

// One thread that holds the read lock of `blocker`, or NULL.
Thread *read_write_lock_any_reader(const Vm *vm, const Object *blocker);
