// Waiting for descriptors, child processes and signals, and passing the time when no thread can run.
#include "vm/options/options.h"
#include "vm/threads/control.h"
#include "vm/threads/deadlock.h"
#include "vm/threads/monitor_state.h"
#include "vm/threads/signals.h"

#include <stdio.h>
#include <string.h>

static int32_t poll_host(Vm *vm, HostWait *waits, size_t count, int64_t timeout_nanos) {
    HostPollResult result = host_poll(vm->host, waits, count, timeout_nanos);
    if (timeout_nanos != 0) clock_add_idle_time(vm, result.idle_nanos);
    if (result.signals) signals_caught(vm, result.signals);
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
    for (const Thread *t = s->outside.first; t; t = t->control->next) {
        for (size_t i = 0; i < t->control->wait_count; i++) arrput(s->polled, t->control->waits[i]);
    }
    if (poll_host(vm, s->polled, arrlenu(s->polled), timeout_nanos) <= 0 || !s->polled) return;

    const HostWait *answers = s->polled;
    for (Thread *t = s->outside.first, *next; t; t = next) {
        ThreadControl *c = t->control;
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
    if (vm->options->exploring || !signals_program_may_await(vm) || deadlock_has_cycle(vm)) deadlock_exit(t);
    if (!s->said_awaiting_signal)
        fputs("tenure: every thread is blocked; waiting for a signal such as Ctrl-C\n", stderr);
    s->said_awaiting_signal = true;
    if (vm->tracker) track_quantum(t);
    outside_poll(vm, HOST_FOREVER);
}

// Waiting for real costs no ticks, so `explore` bounds it apart.
static void await_outside(Thread *t, int64_t timeout_nanos) {
    Vm *vm = t->vm;
    Scheduler *s = vm->scheduler;
    uint64_t max_ticks = vm->options->exploring ? vm->options->max_ticks : 0;
    if (max_ticks > 0 && max_ticks < NEVER / OUTSIDE_NANOS_PER_TICK) {
        int64_t allowed = (int64_t)max_ticks * OUTSIDE_NANOS_PER_TICK - s->outside_nanos;
        if (allowed <= 0) hang_exit(t);
        if (timeout_nanos == HOST_FOREVER || timeout_nanos > allowed) timeout_nanos = allowed;
    }
    if (vm->tracker) track_quantum(t);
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
    monitors_deflate_if_due(t);
}

int32_t scheduler_await_outside(Thread *t, HostWait *waits, size_t count, int64_t timeout_nanos) {
    ThreadControl *c = t->control;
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
    if (blocked->control->state == THREAD_OUTSIDE) thread_wake(blocked);
}
