// Stopping at a tick that the schedule has no interest in. The budget is cut to run out there, and the rest withheld.
#include "vm/scheduler/control.h"

enum { MONOPOLY_TICKS = 1 << 20 };

static void add_to_budget(Vm *vm, int64_t ticks) {
    vm->current_thread->budget += ticks;
    vm->clock.tick_limit += (uint64_t)ticks;
}

void alarm_release_budget(Vm *vm) {
    add_to_budget(vm, vm->scheduler->withheld);
    vm->scheduler->withheld = 0;
}

void alarm_withhold_budget(Vm *vm) {
    Scheduler *s = vm->scheduler;
    if (!s->alarm_tick) return;
    const uint64_t now = clock_ticks(vm), last_quiet_tick = s->alarm_tick > now ? s->alarm_tick - 1 : now;
    if (vm->clock.tick_limit <= last_quiet_tick) return;
    s->withheld = (int64_t)(vm->clock.tick_limit - last_quiet_tick);
    add_to_budget(vm, -s->withheld);
}

void scheduler_set_alarm(Vm *vm, uint64_t tick) {
    vm->scheduler->alarm_tick = tick;
    if (!vm->current_thread) return;
    alarm_release_budget(vm);
    alarm_withhold_budget(vm);
}

void scheduler_monopolize(Vm *vm) {
    vm->scheduler->is_monopolized = true;
    alarm_release_budget(vm);
    add_to_budget(vm, MONOPOLY_TICKS);
    alarm_withhold_budget(vm);
}

bool alarm_absorbs_tick(Thread *t) {
    Vm *vm = t->vm;
    if (clock_ticks(vm) >= vm->scheduler->alarm_tick) {
        scheduler_set_alarm(vm, 0);
        vm->probes.at_alarm(t);
    }
    if (vm->scheduler->is_monopolized) scheduler_monopolize(vm);
    return t->budget >= 0;
}
