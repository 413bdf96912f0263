#include "vm/scheduler/clock.h"
#include "vm/tracking/tracking.h"

#include "vm/options/options.h"
#include "vm/scheduler/control.h"

#include <sys/param.h>

static ProgramTime program_time(const void *context) {
    const Vm *vm = context;
    return (ProgramTime){clock_date_nanos(vm), vm->clock.date_shown,
                         vm->current_thread ? vm->current_thread->scheduling->due : (HostMoment){0}};
}

void clock_start(Vm *vm) {
    const Options *options = vm->options;
    vm->clock.date_shown = INT64_MIN;
    HostClock clock = {
        .may_turn_real = options->clock != CLOCK_MODE_VIRTUAL,
        .starts_real = options->clock == CLOCK_MODE_REAL,
        .skips_idle_time = clock_skips_idle_time(vm),
        .is_dated = options->is_dated,
        .start_millis = options->start_time_ms,
        .context = vm,
        .read = program_time,
    };
    if (vm->host) host_set_clock(vm->host, clock);
}

bool clock_skips_idle_time(const Vm *vm) {
    return !vm->clock.is_real && (vm->options->clock == CLOCK_MODE_VIRTUAL || vm->options->exploring);
}

static bool is_within_reach(const Vm *vm, int64_t nanos) {
    return nanos >= 0 && nanos < NEVER - clock_uptime_nanos(vm);
}

// A replay does not trust its log to keep time within bounds.
static void advance(Vm *vm, int64_t nanos) {
    if (is_within_reach(vm, nanos)) vm->clock.untimed_nanos += nanos;
}

void clock_add_work(Vm *vm, int64_t nanos) {
    Scheduler *s = vm->scheduler;
    if (!vm->current_thread || !rules_have(vm->options->rules, RULE_WORK_TAKES_TIME)) return;
    if (!vm->clock.is_real) advance(vm, nanos);
    // All that was due after so many ticks comes that much sooner.
    uint64_t ticks = (uint64_t)nanos / NANOS_PER_TICK, now = clock_ticks(vm);
    alarm_release_budget(vm);
    uint64_t cut = MIN(ticks, (uint64_t)MAX(vm->current_thread->budget, 0));
    vm->current_thread->budget -= (int64_t)cut;
    vm->clock.tick_limit -= cut;
    alarm_withhold_budget(vm);
    if (s->quantum_limit > now) s->quantum_limit -= MIN(ticks, s->quantum_limit - now);
    s->chores_tick -= MIN(ticks, s->chores_tick);
}

void clock_update(Vm *vm) {
    if (!vm->host) return;
    Clock *clock = &vm->clock;
    HostClockStep step = host_clock_step(vm->host);
    if (!step.is_real) {
        if (step.passed_nanos) clock_add_work(vm, step.passed_nanos);
        return;
    }
    clock->untimed_nanos = clock_uptime_nanos(vm);
    clock->is_real = true;
    advance(vm, step.passed_nanos);
    int64_t shift;
    if (!__builtin_add_overflow(clock->date_shift, step.date_shift, &shift) && shift > -NEVER && shift < NEVER / 2)
        clock->date_shift = shift;
}

void clock_update_date(Vm *vm) {
    clock_update(vm);
    vm->clock.date_shown = clock_date_nanos(vm);
}

void clock_add_idle_time(Vm *vm, int64_t nanos) {
    if (vm->tracker) track_idle_time(vm, nanos);
    if (!vm->clock.is_real) advance(vm, nanos);
    clock_update(vm);
    if (vm->tracker) track_idle_time(vm, 0);
}

int64_t clock_ticks_to_timer(const Vm *vm, uint64_t now) {
    if (vm->clock.is_real) return INT64_MAX; // the chores notice
    return MAX((timers_next(vm->scheduler) - vm->clock.untimed_nanos) / NANOS_PER_TICK - (int64_t)now, 0);
}

int64_t clock_deadline(Vm *vm, int64_t nanos) {
    if (nanos < 0) return NEVER;
    clock_update(vm);
    return is_within_reach(vm, nanos) ? clock_uptime_nanos(vm) + nanos : NEVER;
}
