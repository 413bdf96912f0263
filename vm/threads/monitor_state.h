// Lock records, inflated monitors and biases: what the monitor files share. Not for use outside vm/threads.
// Invariant: a thread has one LockRecord for each entry it has not left, in every lock state, and keeps them while it
// waits. So no state counts re-entries, and inflating or revoking rewrites at most one record.
#pragma once

#include "vm/model/object.h"
#include "vm/threads/monitor.h"
#include "vm/threads/state.h"

struct Monitor {
    Object *object; // weak; NULL while the monitor is free
    uint64_t displaced;
    Thread *owner;
    Thread *heir; // woken to enter, and yet to try
    ThreadQueue entering, waiting;
    ThreadQueue entering_unmounted;
    Thread *unmounted_heir;
    uint32_t users; // threads inside monitor_enter or monitor_wait, queued or not
    uint32_t index; // in Monitors.all
};

typedef struct {
    int64_t revocations;
    int64_t bulk_nanos; // when it was last rebiased in bulk, or 0
} BiasHistory;

typedef struct {
    uint32_t key; // Class.id
    BiasHistory value;
} BiasHistoryEntry;

struct Monitors {
    Monitor **all, **unused; // growable arrays
    BiasHistoryEntry *bias_histories;
    int64_t deflated_nanos;
    bool biasing_is_delayed; // by BiasedLockingStartupDelay, still
};

enum { MARK_INDEX_SHIFT = 3, MARK_THREAD_SHIFT = 32 };

static inline bool mark_is_thin(uint64_t mark) { return (mark & MARK_LOCK_MASK) == MARK_THIN; }
static inline bool mark_is_inflated(uint64_t mark) { return (mark & MARK_LOCK_MASK) == MARK_INFLATED; }

// A compact header has room for the owner alone, so its record is searched for.
static inline uint64_t thin_mark(const Thread *owner, const LockRecord *record) {
    if (UNLIKELY(has_compact_headers(&owner->vm->layout)))
        return (record->displaced & MARK_CLASS_BITS) | (uint64_t)owner->id << MARK_INDEX_SHIFT;
    return (uint64_t)owner->id << MARK_THREAD_SHIFT | (uint64_t)(record - owner->stack.locks) << MARK_INDEX_SHIFT;
}
static inline Thread *thin_owner(const Vm *vm, uint64_t mark) {
    return vm
        ->threads_by_id[(uint32_t)(mark >> (has_compact_headers(&vm->layout) ? MARK_INDEX_SHIFT : MARK_THREAD_SHIFT))];
}
static inline LockRecord *thin_record(const Vm *vm, const Object *object) {
    const ExecutionStack *stack = &thin_owner(vm, object->mark)->stack;
    if (has_compact_headers(&vm->layout)) return lock_record_find(stack, object);
    return &stack->locks[(uint32_t)object->mark >> MARK_INDEX_SHIFT];
}
static inline Monitor *inflated_monitor(const Vm *vm, uint64_t mark) {
    return vm->monitors->all[(uint32_t)(mark >> MARK_INDEX_SHIFT)];
}

static inline void lock_event(Thread *t, Object *object, LockEvent event, LockState from, LockState to) {
    if (t->vm->tracker) track_lock(t, object, event, from, to, 0);
}

static inline void monitor_tell_probe(Thread *t, const Object *object, bool is_taken) {
    if (UNLIKELY(t->vm->probes.at_monitor)) t->vm->probes.at_monitor(t, object, is_taken);
}

static inline bool monitor_is_open_to(const Monitor *monitor, const Thread *t) {
    return !monitor->owner || monitor->owner == t;
}

// ---- monitor.c

// The thread has become the owner, by entering.
void monitor_note_entry(Thread *t, const Monitor *monitor);

// ---- virtual/monitors.c

// Whether the thread can leave its carrier to wait. May collect.
bool unmounted_monitor_prepare(Thread *t, Monitor *monitor);
// After that, each leaves STACK_SUSPENDED pending.
void unmounted_monitor_enter(Thread *t, Monitor *monitor);
void unmounted_monitor_wait(Thread *t, Monitor *monitor, int64_t timeout_nanos);
// Completes the entry or the wait, and may leave its exception pending. False if the thread is suspended again.
bool unmounted_monitor_resume(Thread *t);
void unmounted_monitor_notify(Monitor *monitor, Thread *waiter);
// The monitor is free, and `entering_unmounted` is not empty.
void unmounted_monitor_wake(Monitor *monitor);

// ---- inflation.c

void monitors_create(Vm *vm);
void monitors_free(Vm *vm);
// The monitor of an object that is thin or already inflated.
Monitor *monitor_inflate(Thread *t, Object *object);
// Makes the thread the owner, blocking until it can be. May switch threads.
void monitor_acquire(Thread *t, Monitor *monitor);
void monitor_release(Thread *t, Monitor *monitor);

// The steps of those, for threads that do not block in between. contention_end returns the ticks spent.
void contention_begin(Thread *t, Monitor *monitor);
uint64_t contention_end(Thread *t, Monitor *monitor);
void monitor_take(Thread *t, Monitor *monitor, uint64_t waited_ticks);
void notification_wait_begin(Thread *t, Monitor *monitor);
void notification_wait_end(Thread *t, Monitor *monitor);
// The last step of Object.wait, once the thread has the monitor again. May leave an exception pending.
void monitor_wait_return(Thread *t, Monitor *monitor);

// ---- biasing.c

// Ends the start-up delay, if it is over: objects allocated from then on can be biased.
void bias_begin_if_due(Vm *vm);

// The rest take an object for which mark_is_biased holds.

// Returns true if the object is now biased to the thread. Otherwise it is no longer biased.
bool bias_acquire(Thread *t, Object *object);
// Leaves it thin if its owner holds it, and otherwise unlocked.
void bias_revoke(Thread *t, Object *object);
// The thread that it is biased to and that holds it, or NULL.
Thread *bias_holder(const Vm *vm, const Object *object);
