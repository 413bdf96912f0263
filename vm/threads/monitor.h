// The monitor of each object, and the rest of its mark word.
#pragma once

#include "vm/model/vm.h"

// May switch threads, and on a virtual thread may leave STACK_SUSPENDED pending: then it has the monitor once it
// resumes. The caller keeps the object in a slot or handle.
void monitor_enter(Thread *t, Object *object);
// Enters it only if that needs no waiting and no probe. Never collects or switches threads.
bool monitor_try_enter(Thread *t, Object *object);
// As monitor_enter, for C code, which cannot be suspended.
void monitor_enter_pinned(Thread *t, Object *object);
// Returns false, throwing nothing, if the thread does not hold the monitor. Never collects or switches threads.
bool monitor_exit(Thread *t, Object *object);
// The same for `monitorexit`, which also fails if it was not the top frame that entered the monitor.
bool monitor_exit_in_frame(Thread *t, Object *object);
// Whether the thread entered a monitor while `frame` was on top, and has not left it. Releases all such monitors.
bool monitor_release_frame(Thread *t, const Frame *frame);

// Object.wait. May leave IllegalMonitorStateException, InterruptedException, that of Thread.stop or STACK_SUSPENDED
// pending. May switch threads. The caller keeps the object in a slot or handle.
void monitor_wait(Thread *t, Object *object, int64_t timeout_nanos);
// Object.notify and notifyAll. Returns false, throwing nothing, if the thread does not hold the monitor. Never collects
// or switches threads.
bool monitor_notify(Thread *t, Object *object, bool all);
// Thread.holdsLock. As on HotSpot, it revokes a bias.
bool monitor_is_held(Thread *t, Object *object);
// The thread that holds it, or NULL. Changes nothing.
Thread *monitor_owner(const Vm *vm, const Object *object);

// The identity hash, assigned at the first call. Never collects or switches threads.
int32_t object_identity_hash(Thread *t, Object *object);

// The mark word as the release's HotSpot would have it.
uint64_t monitor_shown_mark(const Vm *vm, const Object *object);

// For the collector: where the true mark word lies, of an object for whose word mark_is_displaced holds.
uint64_t *monitor_displaced_mark(const Vm *vm, const Object *object);
// Visits the objects of inflated monitors, which are weak. The visitor clears the slot of a dead one.
void monitor_visit_weak_roots(Vm *vm, RootVisitor *visitor);
// Deflates idle monitors, and ends the delay of biased locking, if it is time. Never collects or switches threads.
void monitors_note_time(Thread *t);
// For a full collection, which keeps a bias only if its owner holds the object now. Records the end of any other.
bool monitor_bias_survives(const Vm *vm, Object *object);
