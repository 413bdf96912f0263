// Handing the one OS thread from Java thread to Java thread. schedule.c decides to whom.
#include "vm/model/invariants.h"
#include "vm/options/options.h"
#include "vm/scheduler/control.h"
#include "vm/scheduler/schedule.h"

#include <inttypes.h>

enum {
    CHORES_INTERVAL = 16384, // ticks
    TICKS_PER_POLLED = 64,   // added for each descriptor, so that polling many takes a bounded share of the time
    HOT_FRAME_LINES = 6,
};

void scheduler_create(Vm *vm, const SchedulerUpcalls *upcalls) {
    Scheduler *s = vm->scheduler = NEW(Scheduler);
    s->upcalls = upcalls;
    arrput(vm->threads_by_id, NULL);
    s->schedule = schedule_new(vm->options);
    s->chores_tick = CHORES_INTERVAL;
    clock_start(vm);
}

void scheduler_free(Vm *vm) {
    Scheduler *s = vm->scheduler;
    if (!s) return;
    if (vm->host) host_set_clock(vm->host, (HostClock){0});
    for (size_t i = 0; i < thread_count(vm); i++) thread_free(thread_at(vm, i));
    arrfree(vm->threads);
    arrfree(vm->shelved_threads);
    arrfree(vm->threads_by_id);
    arrfree(s->timers);
    arrfree(s->polled);
    schedule_free(s->schedule);
    free(s);
    vm->scheduler = NULL;
}

static Coroutine *coroutine_of(Thread *t) { return &thread_platform(t)->scheduling->coroutine; }

// Makes `t` the running thread at tick `now`, until its quantum ends or a timer is due.
static void grant(Thread *t, uint64_t now) {
    Vm *vm = t->vm;
    Scheduler *s = vm->scheduler;
    ThreadScheduling *c = t->scheduling;
    ASSERT(c->state == THREAD_READY && !c->queue && !c->timer_index, "thread %u is not fit to run", t->id);
    if (c->quantum_left <= 0) c->quantum_left = schedule_quantum(s->schedule);
    int64_t until_timer = clock_ticks_to_timer(vm, now);
    int64_t budget = t->stop_exception ? 0 : c->quantum_left - 1;
    if (until_timer < budget) budget = until_timer;
    vm->current_thread = t;
    s->quantum_limit = now + (uint64_t)c->quantum_left;
    vm->clock.tick_limit = now + (uint64_t)budget;
    t->budget = budget;
    s->withheld = 0;
    if (UNLIKELY(s->alarm_tick)) alarm_withhold_budget(vm);
    c->state = THREAD_RUNNING;
    c->resumed_tick = now;
}

int scheduler_run(Vm *vm, ThreadBody *body) {
    Scheduler *s = vm->scheduler;
    Thread *first = thread_spawn(vm, NULL, false, vm->options->stack_size, body);
    if (!first)
        fatal("no memory for a main thread with %" PRIu64 " bytes of stack; lower -Xss", vm->options->stack_size);
    queue_remove(first);
    grant(first, 0);
    if (vm->tracker) track_switch(NULL, first, SWITCH_START);
    coroutine_switch(&s->origin, &first->scheduling->coroutine);
    return s->exit_status;
}

void vm_exit(Thread *t, int status) { scheduler_stop(t, t->vm->scheduler->upcalls->exiting(t, status)); }

void scheduler_stop(Thread *t, int exit_status) {
    Vm *vm = t->vm;
    Scheduler *s = vm->scheduler;
    vm->clock.tick_limit = clock_ticks(t->vm);
    vm->current_thread = NULL;
    s->exit_status = exit_status;
    coroutine_leave(coroutine_of(t), &s->origin);
}

// What has to happen now and then, whichever thread runs and however often it blocks.
static void do_chores(Thread *t) {
    Vm *vm = t->vm;
    Scheduler *s = vm->scheduler;
    uint64_t now = clock_ticks(vm);
    STILL_REGION(vm);
    s->upcalls->running(t);
    outside_poll(vm, 0);
    clock_update(vm);
    s->upcalls->time_passed(t);
    s->upcalls->checkpoint(t);
    s->chores_tick = now + CHORES_INTERVAL + TICKS_PER_POLLED * arrlenu(s->polled);
}

static void after_resuming(Thread *t) {
    Scheduler *s = t->vm->scheduler;
    if (s->ended) {
        thread_free(s->ended);
        s->ended = NULL;
    }
    if (clock_ticks(t->vm) >= s->chores_tick) do_chores(t);
}

void thread_first_run(Thread *t) {
    coroutine_started(&t->vm->scheduler->origin);
    after_resuming(t);
    schedule_thread_begins(t);
}

static Thread *await_next(Thread *t) {
    Scheduler *s = t->vm->scheduler;
    if (t->vm->tracker) track_turn_end(t->vm, false);
    for (timers_expire(t->vm); !s->ready.first; timers_expire(t->vm)) {
        s->upcalls->idle(t);
        outside_pass_time(t);
        if (t->vm->tracker) track_turn_end(t->vm, true);
        s->upcalls->time_passed(t);
    }
    Thread *next = schedule_choose(s);
    queue_remove(next);
    return next;
}

static void run_next(Thread *t, SwitchReason reason) {
    ASSERT_MAY_COLLECT(t);
    CHECK_FRAME_CURRENT(t);
    Vm *vm = t->vm;
    ThreadScheduling *c = t->scheduling;
    uint64_t now = clock_ticks(vm);
    c->quantum_left = (int64_t)(vm->scheduler->quantum_limit - now);
    c->ticks += now - c->resumed_tick;
    c->resumed_tick = now;
    Thread *next = await_next(t);
    if (next != t) {
        if (vm->probes.at_switch) vm->probes.at_switch(t, next, reason);
        if (vm->tracker) track_switch(t, next, reason);
    }
    grant(next, now);
    if (next != t) coroutine_switch(coroutine_of(t), coroutine_of(next));
    after_resuming(t);
}

void thread_leave(Thread *t) {
    Vm *vm = t->vm;
    t->scheduling->state = THREAD_ENDED;
    Thread *next = await_next(t); // first, since a deadlock ends the run on this thread
    if (vm->probes.at_switch) vm->probes.at_switch(t, next, SWITCH_EXIT);
    thread_retire(t);
    if (vm->tracker) track_switch(NULL, next, SWITCH_EXIT);
    vm->scheduler->ended = t;
    grant(next, clock_ticks(vm));
    coroutine_leave(coroutine_of(t), coroutine_of(next));
}

static SwitchReason reason_for(ThreadState state) {
    switch (state) {
    case THREAD_ENTERING: return SWITCH_BLOCK;
    case THREAD_PARKED: return SWITCH_PARK;
    case THREAD_SLEEPING: return SWITCH_SLEEP;
    case THREAD_OUTSIDE: return SWITCH_IO;
    case THREAD_CLASS_INIT: return SWITCH_CLASS_INIT;
    case THREAD_STALLED: return SWITCH_PREEMPT;
    default: return SWITCH_WAIT;
    }
}

bool thread_block(Thread *t, ThreadState state, int64_t deadline) {
    ThreadScheduling *c = t->scheduling;
    c->state = state;
    c->timed_out = false;
    HostMoment due = {0};
    if (deadline < NEVER) {
        if (t->vm->host) due = host_moment_after(t->vm->host, c->due, deadline - clock_uptime_nanos(t->vm));
        timer_set(t, deadline);
        if (t->vm->probes.at_timeout) t->vm->probes.at_timeout(t, deadline);
    }
    if (UNLIKELY(t->carrier)) carrier_note_blocking(t);
    run_next(t, reason_for(state));
    if (UNLIKELY(t->carrier) && t->vm->tracker) track_pin_end(t);
    if (c->timed_out) c->due = due;
    return !c->timed_out;
}

// Among thousands of threads, a switch costs mostly cache misses. This lets them overlap.
static void prefetch_stacks(Thread *t) {
    coroutine_prefetch(coroutine_of(t));
    for (int32_t below = 0; below < HOT_FRAME_LINES; below++)
        __builtin_prefetch((const uint8_t *)t->stack.frame - below * CACHE_LINE);
}

void thread_wake(Thread *t) {
    prefetch_stacks(t);
    queue_remove(t);
    timer_cancel(t);
    t->scheduling->state = t->scheduling->suspended ? THREAD_SUSPENDED : THREAD_READY;
    if (!t->scheduling->suspended) queue_append(&t->vm->scheduler->ready, t);
}

void thread_step_aside(Thread *t, SwitchReason reason) {
    timers_expire(t->vm); // those that are due go before it
    thread_wake(t);
    run_next(t, reason);
}

void scheduler_yield(Thread *t) {
    schedule_demote(t);
    thread_step_aside(t, SWITCH_YIELD);
}

void thread_set_stop_exception(Thread *t, Thread *target, Object *exception) {
    if (t->vm->tracker) track_root(t, target->stop_exception, exception);
    target->stop_exception = exception;
}

bool thread_throw_if_stopped(Thread *t) {
    if (LIKELY(!t->stop_exception) || thread_has_exception(t)) return false;
    t->exception = t->stop_exception;
    thread_set_stop_exception(t, t, NULL);
    return true;
}

void scheduler_note_spin(Thread *t) {
    if (!schedule_spinner_gives_way(t)) return;
    Scheduler *s = t->vm->scheduler;
    t->vm->clock.tick_limit = s->quantum_limit = clock_ticks(t->vm);
    t->budget = s->withheld = 0;
}

void scheduler_preempt(Thread *t) {
    if (UNLIKELY(t->vm->scheduler->alarm_tick) && alarm_absorbs_tick(t)) return;
    if (clock_ticks(t->vm) >= t->vm->scheduler->quantum_limit) schedule_demote(t);
    thread_step_aside(t, SWITCH_PREEMPT);
    thread_throw_if_stopped(t);
}
