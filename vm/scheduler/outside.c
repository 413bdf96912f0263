// Waiting for descriptors, child processes and signals, and passing the time when no thread can run.
#include "vm/scheduler/control.h"

#include <string.h>

static int32_t poll_host(Vm *vm, HostWait *waits, size_t count, int64_t timeout_nanos) {
    HostPollResult result = host_poll(vm->host, waits, count, timeout_nanos);
    if (timeout_nanos != 0) clock_add_idle_time(vm, result.idle_nanos);
    Scheduler *s = vm->scheduler;
    s->pending_signals |= result.signals;
    if (result.signals && s->signal_receiver) scheduler_resume_idle(s->signal_receiver);
    return result.ready_count;
}

static int32_t count_ready(const HostWait *waits, size_t count) {
    int32_t ready = 0;
    for (size_t i = 0; i < count; i++) ready += waits[i].ready != 0;
    return ready;
}

void outside_poll(Vm *vm, int64_t timeout_nanos) {
    Scheduler *s = vm->scheduler;
    arrclear(s->polled);
    for (const Thread *t = s->outside.first; t; t = t->scheduling->next) {
        for (size_t i = 0; i < t->scheduling->wait_count; i++) arrput(s->polled, t->scheduling->waits[i]);
    }
    if (poll_host(vm, s->polled, arrlenu(s->polled), timeout_nanos) <= 0 || !s->polled) return;

    const HostWait *answers = s->polled;
    for (Thread *t = s->outside.first, *next; t; t = next) {
        ThreadScheduling *c = t->scheduling;
        next = c->next;
        if (count_ready(answers, c->wait_count) > 0) {
            memcpy(c->waits, answers, c->wait_count * sizeof(HostWait));
            thread_wake(t);
        }
        answers += c->wait_count;
    }
}

static void await_signal_or_deadlock(Thread *t) {
    Vm *vm = t->vm;
    Scheduler *s = vm->scheduler;
    outside_poll(vm, 0);
    if (s->ready.first) return;
    s->upcalls->all_blocked(t);
    s->upcalls->checkpoint(t);
    outside_poll(vm, HOST_FOREVER);
}

static void await_outside(Thread *t, int64_t timeout_nanos) {
    Vm *vm = t->vm;
    Scheduler *s = vm->scheduler;
    timeout_nanos = s->upcalls->limit_wait(t, timeout_nanos);
    s->upcalls->checkpoint(t);
    int64_t before = clock_uptime_nanos(vm);
    outside_poll(vm, timeout_nanos);
    s->outside_nanos += clock_uptime_nanos(vm) - before;
}

void outside_pass_time(Thread *t) {
    Vm *vm = t->vm;
    Scheduler *s = vm->scheduler;
    clock_update(vm);
    int64_t deadline = timers_next(s);
    int64_t left = deadline - clock_uptime_nanos(vm);
    if (left <= 0) return;
    if (s->outside.first || (deadline < NEVER && !clock_skips_idle_time(vm))) {
        await_outside(t, deadline < NEVER ? left : HOST_FOREVER);
    } else if (deadline < NEVER) {
        clock_add_idle_time(vm, left);
    } else {
        await_signal_or_deadlock(t);
    }
}

int32_t scheduler_await_outside(Thread *t, HostWait *waits, size_t count, int64_t timeout_nanos) {
    ThreadScheduling *c = t->scheduling;
    for (size_t i = 0; i < count; i++) waits[i].ready = 0;
    if (timeout_nanos != 0) {
        c->waits = waits;
        c->wait_count = count;
        queue_append(&t->vm->scheduler->outside, t);
        if (thread_block(t, THREAD_OUTSIDE, clock_deadline(t->vm, timeout_nanos))) return count_ready(waits, count);
    }
    poll_host(t->vm, waits, count, 0); // virtual time can run out between two looks at the outside
    return count_ready(waits, count);
}

bool scheduler_await_descriptor(Thread *t, int32_t descriptor, int16_t events, int64_t timeout_nanos) {
    HostWait wait = {.kind = HOST_WAIT_DESCRIPTOR, .id = descriptor, .events = (uint16_t)events};
    return scheduler_await_outside(t, &wait, 1, timeout_nanos) > 0;
}

void scheduler_wake_io(Thread *blocked) {
    if (blocked->scheduling->state == THREAD_OUTSIDE) thread_wake(blocked);
}
