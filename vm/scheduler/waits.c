// The waits that the VM itself needs, whatever Java thread it runs on.
#include "vm/scheduler/control.h"

void scheduler_await_initialization(Thread *t, Class *cls) {
    t->scheduling->awaited_class = cls;
    while (cls->state == STATE_INITIALIZING) {
        queue_append(&t->vm->scheduler->class_init, t);
        thread_block(t, THREAD_CLASS_INIT, NEVER);
    }
}

void scheduler_initialization_ended(Thread *t, Class *cls) {
    for (Thread *waiter = t->vm->scheduler->class_init.first, *next; waiter; waiter = next) {
        next = waiter->scheduling->next;
        if (waiter->scheduling->awaited_class == cls) thread_wake(waiter);
    }
}

void scheduler_idle(Thread *t) { thread_block(t, THREAD_IDLE, NEVER); }

void scheduler_resume_idle(Thread *idle) {
    if (idle->scheduling->state == THREAD_IDLE) thread_wake(idle);
}

void scheduler_await_daemons_only(Thread *t) {
    Scheduler *s = t->vm->scheduler;
    s->finisher = t;
    while (s->counts.live - s->counts.daemons > 1) scheduler_idle(t);
    s->finisher = NULL;
}

int32_t scheduler_await_signal(Thread *t) {
    Scheduler *s = t->vm->scheduler;
    s->signal_receiver = t;
    while (!s->pending_signals) scheduler_idle(t);
    int32_t signal = __builtin_ctzll(s->pending_signals) + 1;
    s->pending_signals &= s->pending_signals - 1;
    return signal;
}
