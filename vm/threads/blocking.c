#include "vm/threads/blocking.h"

#include "vm/runtime/exceptions.h"
#include "vm/threads/control.h"
#include "vm/threads/schedule.h"

void thread_yield(Thread *t) {
    schedule_demote(t);
    thread_step_aside(t, SWITCH_YIELD);
}

static bool is_interrupted(const Thread *t) {
    return t->object && JDK_VALUE(const uint8_t, t->vm, t->object, Thread_interrupted);
}

bool thread_take_interrupt(Thread *t) {
    if (!is_interrupted(t)) return false;
    JDK_VALUE(uint8_t, t->vm, t->object, Thread_interrupted) = false;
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

static void block_as(Thread *t, ThreadState state, JavaThreadStatus status, int64_t timeout_nanos) {
    Delays *waited = &t->control->usage.waited;
    delay_begin(t->vm, waited);
    waited->count++;
    thread_set_status(t, status);
    thread_block(t, state, clock_deadline(t->vm, timeout_nanos));
    thread_set_status(t, STATUS_RUNNABLE);
    delay_end(t->vm, waited);
}

void thread_sleep(Thread *t, int64_t nanos) {
    int64_t deadline = clock_deadline(t->vm, nanos);
    if (nanos == 0 && !is_interrupted(t)) thread_yield(t);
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
    ThreadControl *c = t->control;
    if (!c->has_permit && timeout_nanos != 0 && !is_interrupted(t)) {
        uint64_t start = clock_ticks(t->vm);
        block_as(t, THREAD_PARKED, timeout_nanos < 0 ? STATUS_PARKED : STATUS_TIMED_PARKED, timeout_nanos);
        if (t->vm->tracker) {
            Object *blocker = JDK_REF(t->vm, t->object, Thread_parkBlocker);
            track_lock(t, blocker, LOCK_PARK, LOCK_NO_STATE, LOCK_NO_STATE, clock_ticks(t->vm) - start);
        }
    }
    c->has_permit = false;
    thread_throw_if_stopped(t);
}

void thread_unpark(Thread *target) {
    target->control->has_permit = true;
    if (target->control->state == THREAD_PARKED) thread_wake(target);
}

void thread_interrupt(Thread *target) {
    thread_unpark(target);
    ThreadState state = target->control->state;
    if (state == THREAD_SLEEPING || state == THREAD_WAITING) thread_wake(target);
}

static void set_stop_exception(Thread *t, Thread *target, Object *exception) {
    if (t->vm->tracker) track_root(t, target->control->stop_exception, exception);
    target->control->stop_exception = exception;
}

void thread_stop(Thread *t, Thread *target, Object *exception) {
    set_stop_exception(t, target, exception);
    if (target == t) {
        thread_throw_if_stopped(t);
    } else {
        thread_interrupt(target);
    }
}

bool thread_throw_if_stopped(Thread *t) {
    if (LIKELY(!t->control->stop_exception) || thread_has_exception(t)) return false;
    t->exception = t->control->stop_exception;
    set_stop_exception(t, t, NULL);
    return true;
}

void thread_suspend(Thread *t, Thread *target) {
    target->control->suspended = true;
    if (target == t) {
        thread_step_aside(t, SWITCH_YIELD);
    } else if (target->control->state == THREAD_READY) {
        thread_wake(target); // which sets it aside
    }
}

void thread_resume(Thread *target) {
    target->control->suspended = false;
    if (target->control->state == THREAD_SUSPENDED) thread_wake(target);
}

bool thread_is_suspended(const Thread *target) { return target->control->suspended; }

bool thread_is_outside(const Thread *target) { return target->control->state == THREAD_OUTSIDE; }

ThreadUsage thread_usage(const Thread *target) {
    ThreadUsage usage = target->control->usage;
    if (target == scheduler_current(target->vm)) usage.ticks += clock_ticks(target->vm) - target->control->resumed_tick;
    delay_end(target->vm, &usage.blocked);
    delay_end(target->vm, &usage.waited);
    return usage;
}

void thread_reset_delay_times(Thread *target) {
    ThreadUsage *usage = &target->control->usage;
    usage->blocked.nanos = usage->waited.nanos = 0;
    usage->blocked.since = usage->waited.since = clock_uptime_nanos(target->vm);
}

void scheduler_await_initialization(Thread *t, Class *cls) {
    t->control->awaited_class = cls;
    while (cls->state == STATE_INITIALIZING) {
        queue_append(&t->vm->scheduler->class_init, t);
        thread_block(t, THREAD_CLASS_INIT, NEVER);
    }
}

void scheduler_initialization_ended(Thread *t, Class *cls) {
    for (Thread *waiter = t->vm->scheduler->class_init.first, *next; waiter; waiter = next) {
        next = waiter->control->next;
        if (waiter->control->awaited_class == cls) thread_wake(waiter);
    }
}

void scheduler_idle(Thread *t) { thread_block(t, THREAD_IDLE, NEVER); }

void scheduler_resume_idle(Thread *idle) {
    if (idle->control->state == THREAD_IDLE) thread_wake(idle);
}
