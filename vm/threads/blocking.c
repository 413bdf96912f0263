#include "vm/threads/blocking.h"

#include "vm/runtime/exceptions.h"
#include "vm/threads/contention.h"
#include "vm/threads/state.h"

// The library keeps a carrier's flag equal to that of its virtual thread, and unparks the carrier.
static bool is_interrupted(Thread *t) {
    return t->object && JDK_VALUE(const uint8_t, t->vm, thread_platform(t)->object, Thread_interrupted);
}

bool thread_take_interrupt(Thread *t) {
    if (!is_interrupted(t)) return false;
    if (t->vm->probes.at_interrupt_noticed) t->vm->probes.at_interrupt_noticed(t);
    JDK_VALUE(uint8_t, t->vm, thread_platform(t)->object, Thread_interrupted) = false;
    return true;
}

void delay_begin(const Vm *vm, Delays *delays) {
    delays->ongoing = true;
    delays->since = clock_uptime_nanos(vm);
}

void delay_end(const Vm *vm, Delays *delays) {
    if (delays->ongoing) delays->nanos += clock_uptime_nanos(vm) - delays->since;
    delays->ongoing = false;
}

bool thread_is_cleaner_poll(const Thread *t) {
    enum { DEEPEST = 8 };
    Class *const *known = t->vm->jdk.classes;
    StackWalk walk = stack_walk(t);
    for (int32_t depth = 0; t->is_daemon && walk.method && depth < DEEPEST; depth++) {
        const Class *callee = walk.method->owner;
        stack_walk_next(&walk);
        if (walk.method && walk.method->owner == known[CLASS_CleanerImpl]) return callee == known[CLASS_ReferenceQueue];
    }
    return false;
}

static Object *blocker_of(const Thread *t) { return JDK_REF(t->vm, t->object, Thread_parkBlocker); }

void park_begin(Thread *t) {
    t->java->since_tick = clock_ticks(t->vm);
    if (t->vm->tracker)
        track_wait_begin(t, blocker_of(t), contention_is_lock(t->vm, blocker_of(t)) ? WAIT_LOCK : WAIT_PARK);
}

void park_end(Thread *t) {
    if (!t->vm->tracker) return;
    track_wait_end(t);
    track_lock(t, blocker_of(t), LOCK_PARK, LOCK_NO_STATE, LOCK_NO_STATE, clock_ticks(t->vm) - t->java->since_tick);
}

static void block_as(Thread *t, ThreadState state, JavaThreadStatus status, int64_t timeout_nanos) {
    Delays *waited = &t->java->waited;
    delay_begin(t->vm, waited);
    waited->count++;
    thread_set_status(t, status);
    const int64_t deadline = clock_deadline(t->vm, timeout_nanos);
    if (state == THREAD_PARKED) park_begin(t);
    thread_block(t, state, deadline < NEVER && thread_is_cleaner_poll(t) ? NEVER : deadline);
    if (state == THREAD_PARKED) park_end(t);
    thread_set_status(t, STATUS_RUNNABLE);
    delay_end(t->vm, waited);
}

void thread_sleep(Thread *t, int64_t nanos) {
    int64_t deadline = clock_deadline(t->vm, nanos);
    if (nanos == 0 && !is_interrupted(t)) scheduler_yield(t);
    while (!thread_throw_if_stopped(t)) {
        if (thread_take_interrupt(t)) {
            throw_new(t, CLASS_InterruptedException, "sleep interrupted");
            return;
        }
        int64_t left = deadline - clock_uptime_nanos(t->vm);
        if (left <= 0) return;
        block_as(t, THREAD_SLEEPING, STATUS_SLEEPING, left);
    }
}

void thread_park(Thread *t, int64_t timeout_nanos) {
    JavaThread *own = thread_platform(t)->java;
    if (!own->has_permit && timeout_nanos != 0 && !is_interrupted(t))
        block_as(t, THREAD_PARKED, timeout_nanos < 0 ? STATUS_PARKED : STATUS_TIMED_PARKED, timeout_nanos);
    own->has_permit = false;
    thread_throw_if_stopped(t);
}

void thread_unpark(Thread *target) {
    target->java->has_permit = true;
    target = thread_on_top(target);
    if (target->scheduling->state != THREAD_PARKED) return;
    // A lock of java.util.concurrent shows that it is let go only by this.
    if (target->vm->tracker) track_lock_handover(target);
    thread_wake(target);
}

void thread_interrupt(Thread *target) {
    thread_unpark(target);
    target = thread_on_top(target);
    ThreadState state = target->scheduling->state;
    if (state == THREAD_SLEEPING || state == THREAD_WAITING) thread_wake(target);
}

void thread_stop(Thread *t, Thread *target, Object *exception) {
    thread_set_stop_exception(t, target, exception);
    if (target == t) {
        thread_throw_if_stopped(t);
    } else {
        thread_interrupt(target);
    }
}

void thread_suspend(Thread *t, Thread *target) {
    target->scheduling->suspended = true;
    if (target == t) {
        thread_step_aside(t, SWITCH_YIELD);
    } else if (target->scheduling->state == THREAD_READY) {
        thread_wake(target); // which sets it aside
    }
}

void thread_resume(Thread *target) {
    target->scheduling->suspended = false;
    if (target->scheduling->state == THREAD_SUSPENDED) thread_wake(target);
}

bool thread_is_suspended(const Thread *target) { return target->scheduling->suspended; }

bool thread_is_outside(const Thread *target) { return target->scheduling->state == THREAD_OUTSIDE; }

ThreadUsage thread_usage(const Thread *target) {
    ThreadUsage usage = {target->scheduling->ticks, target->java->blocked, target->java->waited};
    if (target == target->vm->current_thread) usage.ticks += clock_ticks(target->vm) - target->scheduling->resumed_tick;
    delay_end(target->vm, &usage.blocked);
    delay_end(target->vm, &usage.waited);
    return usage;
}

void thread_reset_delay_times(Thread *target) {
    JavaThread *usage = target->java;
    usage->blocked.nanos = usage->waited.nanos = 0;
    usage->blocked.since = usage->waited.since = clock_uptime_nanos(target->vm);
}
