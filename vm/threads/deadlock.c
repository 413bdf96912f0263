#include "vm/threads/deadlock.h"

#include "vm/options/options.h"
#include "vm/threads/contention.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/monitor_state.h"
#include "vm/threads/read_write_lock.h"
#include "vm/threads/thread_dump.h"

static Obstacle park_obstacle(const Thread *t) {
    const Vm *vm = t->vm;
    Obstacle obstacle = {OBSTACLE_PARK, JDK_REF(vm, t->object, Thread_parkBlocker), NULL};
    if (object_is_instance(vm, obstacle.object, vm->jdk.classes[CLASS_OwnableSynchronizer])) {
        const Object *owner = JDK_REF(vm, obstacle.object, OwnableSynchronizer_exclusiveOwnerThread);
        if (owner) obstacle.owner = java_thread_of(vm, owner);
    }
    return obstacle;
}

// Goes by the status that Java sees, which a woken thread keeps until it runs.
Obstacle deadlock_obstacle(const Thread *t) {
    const ThreadScheduling *c = t->scheduling;
    if (c->state == THREAD_CARRYING) return (Obstacle){OBSTACLE_NONE, NULL, NULL};
    if (c->state == THREAD_CLASS_INIT) {
        return (Obstacle){OBSTACLE_CLASS, c->awaited_class->mirror, c->awaited_class->initializer};
    }
    const JavaThreadStatus status = thread_status(t);
    if (status == STATUS_PARKED || status == STATUS_TIMED_PARKED) return park_obstacle(t);
    const Monitor *monitor = t->java->monitor;
    if (!monitor) return (Obstacle){OBSTACLE_NONE, NULL, NULL};
    Thread *owner = monitor->owner == t ? NULL : monitor->owner;
    return (Obstacle){status == STATUS_BLOCKED ? OBSTACLE_MONITOR : OBSTACLE_NOTIFICATION, monitor->object, owner};
}

// The threads that have to move before this one can, as a growable array that the caller frees.
static Thread **awaited_threads(const Thread *t, CycleScope scope) {
    ThreadState state = thread_state(t);
    bool counts = state == THREAD_ENTERING || (state == THREAD_PARKED && scope != CYCLES_OF_MONITORS) ||
                  (state == THREAD_CLASS_INIT && scope == CYCLES_UNTIMED);
    if (!counts || (t->is_virtual && scope != CYCLES_UNTIMED) || (scope == CYCLES_UNTIMED && thread_has_timeout(t)))
        return NULL;
    Obstacle obstacle = deadlock_obstacle(t);
    Thread *only = obstacle.owner;
    if (!only && state == THREAD_PARKED && scope == CYCLES_UNTIMED &&
        rules_have(t->vm->options->rules, RULE_HANG_WATCH)) {
        only = read_write_lock_ahead(t, obstacle.object);
        if (!only) return read_write_lock_readers(t, obstacle.object);
    }
    Thread **awaited = NULL;
    if (only) arrput(awaited, only);
    return awaited;
}

// A thread's part in a depth-first search.
typedef struct {
    enum { UNSEEN, ON_PATH, DONE } progress;
    bool is_member;
    Thread *waiter;      // the one before it on the path
    Thread **unfollowed; // of those that it waits for
} Visit;

static Visit *visit_of(Visit *visits, const Thread *t) { return &visits[thread_ordinal(t)]; }

// Adds the threads on the path from `first` to `last`, in that order.
static void add_circle(Thread ***members, Visit *visits, const Thread *first, Thread *last) {
    size_t start = arrlenu(*members);
    for (Thread *t = last;; t = visit_of(visits, t)->waiter) {
        if (!visit_of(visits, t)->is_member) arrins(*members, start, t);
        visit_of(visits, t)->is_member = true;
        if (t == first) return;
    }
}

static void search_from(Thread *t, CycleScope scope, Visit *visits, Thread ***members) {
    while (t) {
        Visit *visit = visit_of(visits, t);
        if (visit->progress == UNSEEN) visit->unfollowed = awaited_threads(t, scope);
        visit->progress = ON_PATH;
        if (arrlen(visit->unfollowed) == 0) {
            arrfree(visit->unfollowed);
            visit->progress = DONE;
            t = visit->waiter;
            continue;
        }
        Thread *next = arrpop(visit->unfollowed);
        if (visit_of(visits, next)->progress == ON_PATH) add_circle(members, visits, next, t);
        if (visit_of(visits, next)->progress != UNSEEN) continue;
        visit_of(visits, next)->waiter = t;
        t = next;
    }
}

Thread **deadlock_find_cycles(const Vm *vm, CycleScope scope) {
    Visit *visits = NEW_ARRAY(Visit, thread_count(vm));
    Thread **members = NULL;
    for (size_t i = 0; i < thread_count(vm); i++) {
        if (visits[i].progress == UNSEEN) search_from(thread_at(vm, i), scope, visits, &members);
    }
    free(visits);
    return members;
}

bool deadlock_has_cycle(const Vm *vm) {
    Thread **members = deadlock_find_cycles(vm, CYCLES_UNTIMED);
    bool found = members != NULL;
    arrfree(members);
    return found;
}

void deadlock_exit(Thread *t) {
    Thread **members = deadlock_find_cycles(t->vm, CYCLES_UNTIMED);
    fprintf(stderr, "tenure: deadlock: %s\n",
            members ? "threads wait for each other in a circle" : "no thread can ever run again");
    thread_dump_program(t->vm, members, stderr);
    contention_note_stall(t->vm, STALL_DEADLOCK, members);
    arrfree(members);
    vm_exit(t, EXIT_DEADLOCK);
}
