#include "vm/threads/deadlock.h"

#include "vm/runtime/lifecycle.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/monitor_state.h"
#include "vm/threads/thread_dump.h"

enum { MAX_REPORTED_THREADS = 50 };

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
    const ThreadControl *c = t->control;
    if (c->state == THREAD_CLASS_INIT) {
        return (Obstacle){OBSTACLE_CLASS, c->awaited_class->mirror, c->awaited_class->initializer};
    }
    int32_t status = t->object ? JDK_VALUE(const int32_t, t->vm, t->object, Thread_threadStatus) : STATUS_NEW;
    if (status == STATUS_PARKED || status == STATUS_TIMED_PARKED) return park_obstacle(t);
    if (!c->monitor) return (Obstacle){OBSTACLE_NONE, NULL, NULL};
    Thread *owner = c->monitor->owner == t ? NULL : c->monitor->owner;
    return (Obstacle){status == STATUS_BLOCKED ? OBSTACLE_MONITOR : OBSTACLE_NOTIFICATION, c->monitor->object, owner};
}

// The thread that has to move before this one can, or NULL.
static Thread *awaited_thread(const Thread *t, CycleScope scope) {
    ThreadState state = t->control->state;
    bool counts = state == THREAD_ENTERING || (state == THREAD_PARKED && scope != CYCLES_OF_MONITORS) ||
                  (state == THREAD_CLASS_INIT && scope == CYCLES_UNTIMED);
    if (!counts || (scope == CYCLES_UNTIMED && t->control->timer_index)) return NULL;
    return deadlock_obstacle(t).owner;
}

Thread **deadlock_find_cycles(const Vm *vm, CycleScope scope) {
    Thread **threads = vm->scheduler->threads;
    size_t *reached_from = NEW_ARRAY(size_t, arrlenu(threads)); // 1 + the index at which that search began
    Thread **members = NULL;
    for (size_t search = 1; search <= arrlenu(threads); search++) {
        Thread *t = threads[search - 1];
        for (; t && !reached_from[t->control->list_index]; t = awaited_thread(t, scope)) {
            reached_from[t->control->list_index] = search;
        }
        if (!t || reached_from[t->control->list_index] != search) continue;
        Thread *member = t;
        do {
            arrput(members, member);
            member = awaited_thread(member, scope);
        } while (member && member != t);
    }
    free(reached_from);
    return members;
}

bool deadlock_has_cycle(const Vm *vm) {
    Thread **members = deadlock_find_cycles(vm, CYCLES_UNTIMED);
    bool found = members != NULL;
    arrfree(members);
    return found;
}

static bool is_among(Thread *const *threads, const Thread *t) {
    for (size_t i = 0; i < arrlenu(threads); i++) {
        if (threads[i] == t) return true;
    }
    return false;
}

// Leaves out the JDK's daemons, which always wait, and the thread that waits to shut the VM down.
static bool concerns_program(const Thread *t) {
    const ThreadControl *c = t->control;
    if (c->state == THREAD_ENDED || c->state == THREAD_IDLE) return false;
    return !c->is_daemon || thread_dump_program_frame(t).method;
}

void deadlock_exit(Thread *t) {
    const Scheduler *s = t->vm->scheduler;
    Thread **reported = deadlock_find_cycles(t->vm, CYCLES_UNTIMED);
    size_t in_cycles = arrlenu(reported);
    size_t left_out = 0;
    for (size_t id = 1; id < arrlenu(s->by_id); id++) {
        Thread *other = s->by_id[id];
        if (!other || !concerns_program(other) || is_among(reported, other)) continue;
        if (arrlenu(reported) < MAX_REPORTED_THREADS) {
            arrput(reported, other);
        } else {
            left_out++;
        }
    }
    fprintf(stderr, "tenure: deadlock: %s\n",
            in_cycles ? "threads wait for each other in a circle" : "no thread can ever run again");
    for (size_t i = 0; i < (in_cycles ? in_cycles : arrlenu(reported)); i++) thread_dump_summary(reported[i], stderr);
    for (size_t i = 0; i < arrlenu(reported); i++) thread_dump_stack(reported[i], stderr);
    if (left_out) fprintf(stderr, "\n... and %zu more threads\n", left_out);
    arrfree(reported);
    vm_exit(t, EXIT_DEADLOCK);
}
