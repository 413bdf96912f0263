// Reading the program's time. Only vm/scheduler moves it: see its clock.h. Nothing here changes the run.
#pragma once

#include "vm/model/vm.h"
#include "vm/options/options.h"

enum { NANOS_PER_TICK = 10, NANOS_PER_MILLI = 1000000 };

static inline uint64_t clock_ticks(const Vm *vm) {
    return vm->clock.tick_limit - (vm->current_thread ? (uint64_t)vm->current_thread->budget : 0);
}

// These three are as of the latest update: since the VM started, since its start time, and since 1970.
static inline int64_t clock_uptime_nanos(const Vm *vm) {
    return vm->clock.untimed_nanos + (vm->clock.is_real ? 0 : (int64_t)clock_ticks(vm) * NANOS_PER_TICK);
}

static inline int64_t clock_date_nanos(const Vm *vm) { return clock_uptime_nanos(vm) + vm->clock.date_shift; }

static inline int64_t clock_epoch_millis(const Vm *vm) {
    return vm->options->start_time_ms + clock_date_nanos(vm) / NANOS_PER_MILLI;
}
