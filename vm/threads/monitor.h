// The monitor of each object, and the rest of its mark word.
#pragma once

#include "vm/model/vm.h"

// May switch threads. The caller keeps the object in a slot or handle.
void monitor_enter(Thread *t, Object *object);
// Returns false, throwing nothing, if the thread does not hold the monitor. Never collects or switches threads.
bool monitor_exit(Thread *t, Object *object);
// The same for `monitorexit`, which also fails if it was not the top frame that entered the monitor.
bool monitor_exit_in_frame(Thread *t, Object *object);
// Whether the thread entered a monitor while `frame` was on top, and has not left it. Releases all such monitors.
bool monitor_release_frame(Thread *t, const Frame *frame);

// Object.wait. May leave IllegalMonitorStateException, InterruptedException or that of Thread.stop pending. May switch
// threads. The caller keeps the object in a slot or handle.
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

// For the collector: where the true mark word of an object lies, given its word for which mark_is_displaced holds.
uint64_t *monitor_displaced_mark(const Vm *vm, uint64_t mark);
// Visits the objects that one thread holds locked or waits on, and an exception from Thread.stop.
void monitor_visit_thread_roots(Thread *t, RootVisitor *visitor);
// Visits the objects of inflated monitors, which are weak. The visitor clears the slot of a dead one.
void monitor_visit_weak_roots(Vm *vm, RootVisitor *visitor);
// Whether the instances of a new class can be biased: -XX:+UseBiasedLocking, once its start-up delay is over.
bool monitor_biasing_has_begun(const Vm *vm);
// For a full collection, which keeps a bias only if its owner holds the object now. Records the end of any other.
bool monitor_bias_survives(const Vm *vm, Object *object);
