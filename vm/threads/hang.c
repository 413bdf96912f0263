#include "vm/threads/hang.h"

#include "support/text.h"
#include "vm/host/foreign/c_code.h"
#include "vm/options/options.h"
#include "vm/threads/contention.h"
#include "vm/threads/deadlock.h"
#include "vm/threads/signals.h"
#include "vm/threads/state.h"
#include "vm/threads/thread_dump.h"

#include <inttypes.h>

enum {
    SEARCH_NANOS_PER_THREAD = 100000, // between two searches, so that they take a bounded share of the time
    MAX_EXTENSION = 10,               // times --max-ticks
    TICKS_PER_PAUSE = 200,            // a timer's beat takes few ticks, but is as much work to record as this many
    OUTSIDE_NANOS_PER_TICK = 100,     // waiting for the outside costs no ticks, so `explore` bounds it apart
};

static bool is_exploring(const Vm *vm) {
    return vm->options->exploring && rules_have(vm->options->rules, RULE_HANG_WATCH);
}

// A plain park may be the program's own, which anything can end. The JDK's locks go through `acquire`, and only those
// of its callers that are named for it give up at an interrupt.
static bool can_be_interrupted(const Thread *t) {
    if (thread_state(t) != THREAD_PARKED) return false;
    bool in_queue = false;
    for (StackWalk walk = stack_walk(t); walk.method && walk.method->owner->loader->is_privileged;
         stack_walk_next(&walk)) {
        if (walk.method->owner != t->vm->jdk.classes[CLASS_QueuedSynchronizer]) continue;
        if (text_ends_with(walk.method->name->text, "Interruptibly")) return true;
        in_queue = true;
    }
    return !in_queue;
}

static bool is_beyond_help(Thread *const *members) {
    for (size_t i = 0; i < arrlenu(members); i++) {
        if (can_be_interrupted(members[i])) return false;
    }
    return true;
}

// Returns whether any has not been in a circle before.
static bool mark_members(Thread *const *members) {
    bool is_new = false;
    for (size_t i = 0; i < arrlenu(members); i++) {
        is_new |= !members[i]->java->was_in_circle;
        members[i]->java->was_in_circle = true;
    }
    return is_new;
}

static void announce_if_new(const Vm *vm, Thread *const *members) {
    if (!mark_members(members)) return;
    contention_note_stall(vm, STALL_CIRCLE, members);
    fputs("tenure: deadlock: threads wait for each other in a circle, while the others go on\n", stderr);
    thread_dump_group(members, stderr);
}

// Only `explore` ends the run: a program may look for its own deadlocks, or end without the threads in them.
static void search_for_circles(Thread *t, int64_t until_nanos) {
    HangWatch *watch = &t->vm->java_threads->hang_watch;
    if (until_nanos < watch->next_search_nanos) return;
    watch->next_search_nanos = clock_uptime_nanos(t->vm) + SEARCH_NANOS_PER_THREAD * (int64_t)thread_count(t->vm);
    Thread **members = deadlock_find_cycles(t->vm, CYCLES_UNTIMED);
    bool fails = members && is_exploring(t->vm) && is_beyond_help(members);
    if (!t->vm->options->exploring) announce_if_new(t->vm, members);
    arrfree(members);
    if (fails) deadlock_exit(t);
}

void hang_check_idle(Thread *t) {
    Scheduler *s = t->vm->scheduler;
    t->vm->java_threads->hang_watch.pauses++;
    if (s->outside.first) {
        search_for_circles(t, NEVER);
    } else if (timers_next(s) < NEVER) {
        search_for_circles(t, timers_next(s));
    }
}

// Threads that are busy until another wakes up spend ticks on its sleep. So a run of `explore` may, once, see out the
// sleeps that are under way at its bound. A daemon's is more likely a heartbeat.
static uint64_t ticks_to_outlast_sleeps(const Vm *vm) {
    const Scheduler *s = vm->scheduler;
    uint64_t longest = 0;
    for (size_t i = 0; i < arrlenu(s->timers); i++) {
        const ThreadScheduling *c = s->timers[i]->scheduling;
        if (c->state != THREAD_SLEEPING || s->timers[i]->is_daemon) continue;
        uint64_t ticks = (uint64_t)(c->deadline - clock_uptime_nanos(vm)) / NANOS_PER_TICK;
        if (ticks / MAX_EXTENSION < vm->options->max_ticks && ticks > longest) longest = ticks;
    }
    return longest ? longest + vm->options->max_ticks / MAX_EXTENSION : 0;
}

static uint64_t ticks_charged(const Vm *vm) {
    return clock_ticks(vm) + (is_exploring(vm) ? TICKS_PER_PAUSE * vm->java_threads->hang_watch.pauses : 0);
}

uint64_t hang_run_length(const Vm *vm) {
    return ticks_charged(vm) + (uint64_t)vm->scheduler->outside_nanos / OUTSIDE_NANOS_PER_TICK;
}

bool hang_was_cut_short(const Vm *vm) { return vm->java_threads->hang_watch.was_cut_short; }

static _Noreturn void hang_exit(Thread *t);

int64_t hang_limit_wait(Thread *t, int64_t timeout_nanos) {
    const Vm *vm = t->vm;
    uint64_t max_ticks = vm->options->exploring ? vm->options->max_ticks : 0;
    if (max_ticks == 0 || max_ticks >= NEVER / OUTSIDE_NANOS_PER_TICK) return timeout_nanos;
    int64_t allowed = (int64_t)max_ticks * OUTSIDE_NANOS_PER_TICK - vm->scheduler->outside_nanos;
    if (allowed <= 0) hang_exit(t);
    return timeout_nanos == HOST_FOREVER || timeout_nanos > allowed ? allowed : timeout_nanos;
}

void hang_check_blocked(Thread *t) {
    const Vm *vm = t->vm;
    if (vm->host && host_c_may_attach(vm->host) && !deadlock_has_cycle(vm)) return;
    if (vm->options->exploring || !signals_program_may_await(vm) || deadlock_has_cycle(vm)) deadlock_exit(t);
    if (vm->java_threads->said_awaiting_signal) return;
    fputs("tenure: every thread is blocked; waiting for a signal such as Ctrl-C\n", stderr);
    contention_note_stall(vm, STALL_BLOCKED, NULL);
    vm->java_threads->said_awaiting_signal = true;
}

void hang_check_exit(const Vm *vm) {
    Thread **members = vm->tracker ? deadlock_find_cycles(vm, CYCLES_UNTIMED) : NULL;
    if (mark_members(members)) contention_note_stall(vm, STALL_CIRCLE, members);
    arrfree(members);
}

void hang_check_running(Thread *t) {
    const Vm *vm = t->vm;
    HangWatch *watch = &vm->java_threads->hang_watch;
    uint64_t bound = vm->options->max_ticks, now = ticks_charged(vm);
    if (bound && now >= bound) {
        if (is_exploring(vm) && !watch->extra_ticks) watch->extra_ticks = ticks_to_outlast_sleeps(vm);
        if (now - bound >= watch->extra_ticks) hang_exit(t);
    }
    search_for_circles(t, clock_uptime_nanos(vm));
}

static void hang_exit(Thread *t) {
    Vm *vm = t->vm;
    if (deadlock_has_cycle(vm)) deadlock_exit(t);
    if (vm->options->exploring) {
        fprintf(stderr, "tenure: hang: the program has not ended after %" PRIu64 " ticks and %.1f s of its own time\n",
                clock_ticks(vm), (double)clock_uptime_nanos(vm) / 1e9);
    } else {
        fprintf(stderr, "tenure: cut short by --max-ticks %" PRIu64 "\n", vm->options->max_ticks);
    }
    thread_dump_program(vm, NULL, stderr);
    contention_note_stall(vm, STALL_HANG, NULL);
    vm->java_threads->hang_watch.was_cut_short = true;
    vm_exit(t, EXIT_TICK_BOUND);
}
