#include "vm/threads/contention.h"

#include "vm/threads/deadlock.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/read_write_lock.h"
#include "vm/threads/state.h"
#include "vm/threads/thread_dump.h"

enum { MAX_CHAIN = 8 };

static const Object *owner_object(const Vm *vm, const Object *blocker) {
    if (!object_is_instance(vm, blocker, vm->jdk.classes[CLASS_OwnableSynchronizer])) return NULL;
    return JDK_REF(vm, blocker, OwnableSynchronizer_exclusiveOwnerThread);
}

bool contention_is_lock(const Vm *vm, const Object *blocker) {
    Class *const *known = vm->jdk.classes;
    return owner_object(vm, blocker) || object_is_instance(vm, blocker, known[CLASS_ReentrantSync]) ||
           object_is_instance(vm, blocker, known[CLASS_ReadWriteSync]) ||
           object_is_instance(vm, blocker, known[CLASS_StampedLock]);
}

static Activity activity_of(const Thread *t) {
    switch (thread_state(t)) {
    case THREAD_ENTERING: return ACTIVITY_BLOCKED;
    case THREAD_PARKED:
        return contention_is_lock(t->vm, deadlock_obstacle(t).object) ? ACTIVITY_BLOCKED : ACTIVITY_WAITING;
    case THREAD_SLEEPING: return ACTIVITY_SLEEPING;
    case THREAD_OUTSIDE: return ACTIVITY_IO;
    case THREAD_WAITING:
    case THREAD_CLASS_INIT:
    case THREAD_SUSPENDED:
    case THREAD_IDLE: return ACTIVITY_WAITING;
    default: return ACTIVITY_RUNNING;
    }
}

static Thread *holder_for(const Thread *waiter) {
    const Obstacle obstacle = deadlock_obstacle(waiter);
    return obstacle.owner ? obstacle.owner : read_write_lock_any_reader(waiter->vm, obstacle.object);
}

// Whether it, or the thread that it waits for in the end, would get on if only it had a core.
static bool lacks_only_its_turn(const Thread *t) {
    for (int32_t step = 0; t && step < MAX_CHAIN; step++, t = holder_for(t)) {
        if (t == t->vm->current_thread) return false;
        const Activity activity = activity_of(t);
        if (activity != ACTIVITY_BLOCKED) return activity == ACTIVITY_RUNNING;
    }
    return !t;
}

LockHold contention_lock_hold(const Thread *waiter, bool was_idle) {
    Thread *holder = holder_for(waiter);
    if (!holder) return (LockHold){NULL, was_idle ? ACTIVITY_UNKNOWN : ACTIVITY_NONE};
    const Activity activity = activity_of(holder);
    // Only the outside makes a thread ready while time passes idly.
    if (was_idle) return (LockHold){holder, activity == ACTIVITY_RUNNING ? ACTIVITY_IO : activity};
    if (holder == waiter->vm->current_thread) return (LockHold){holder, ACTIVITY_RUNNING};
    return (LockHold){holder, lacks_only_its_turn(holder) ? ACTIVITY_NONE : activity};
}

// ---- Stalls

// Of several readers, one that is stuck itself says most.
static void find_reader(StuckThread *stuck) {
    Thread **readers = read_write_lock_readers(stuck->thread, stuck->object);
    for (size_t i = 0; i < arrlenu(readers); i++) {
        if (!stuck->owner || activity_of(readers[i]) == ACTIVITY_BLOCKED) stuck->owner = readers[i];
        stuck->awaited = AWAITS_READER;
    }
    arrfree(readers);
}

static void describe_park(StuckThread *stuck) {
    const Vm *vm = stuck->thread->vm;
    stuck->awaited = contention_is_lock(vm, stuck->object) ? AWAITS_LOCK : AWAITS_UNPARK;
    if (stuck->owner) return;
    if (owner_object(vm, stuck->object)) {
        stuck->awaited = AWAITS_ABANDONED_LOCK;
    } else if ((stuck->owner = read_write_lock_ahead(stuck->thread, stuck->object))) {
        stuck->awaited = AWAITS_TURN;
    } else {
        find_reader(stuck);
    }
}

static StuckThread describe(Thread *t) {
    const Vm *vm = t->vm;
    const Obstacle obstacle = deadlock_obstacle(t);
    StuckThread stuck = {t, activity_of(t), AWAITS_NOTHING, obstacle.object, obstacle.owner, false};
    switch (obstacle.kind) {
    case OBSTACLE_NONE: break;
    case OBSTACLE_MONITOR: stuck.awaited = AWAITS_LOCK; break;
    case OBSTACLE_CLASS: stuck.awaited = AWAITS_CLASS; break;
    case OBSTACLE_PARK: describe_park(&stuck); break;
    case OBSTACLE_NOTIFICATION:
        stuck.owner = object_is_instance(vm, stuck.object, vm->jdk.classes[CLASS_Thread])
                          ? java_thread_of(vm, stuck.object)
                          : NULL;
        stuck.awaited = stuck.owner ? AWAITS_END : AWAITS_NOTIFICATION;
        break;
    }
    return stuck;
}

void contention_note_stall(const Vm *vm, Stall stall, Thread *const *circle) {
    if (!vm->tracker) return;
    enum { MOST_VIRTUAL = 1000 };
    bool *in_circle = NEW_ARRAY(bool, thread_count(vm));
    for (size_t i = 0; i < arrlenu(circle); i++) in_circle[thread_ordinal(circle[i])] = true;
    for (size_t i = 0, virtual_count = 0; i < thread_count(vm); i++) {
        Thread *t = thread_at(vm, i);
        if (!in_circle[i] && (stall == STALL_CIRCLE || !thread_dump_concerns_program(t))) continue;
        if (!in_circle[i] && t->is_virtual && virtual_count++ >= MOST_VIRTUAL) continue;
        StuckThread stuck = describe(t);
        stuck.in_circle = in_circle[i];
        track_stuck_thread(stall, &stuck);
    }
    free(in_circle);
}
