// Moving the program's time, which vm/model/clock.h reads. Nothing here collects or switches threads.
//
// Uptime is 10 ns for each tick, plus idle time and the work of natives, until the Host says that it must follow real
// time. From then on it moves only at clock_update, so whatever shows Java the time calls that first.
#pragma once

#include "vm/model/clock.h"

// Takes in the time that has passed outside. It may log an input, so no watcher may call it.
void clock_update(Vm *vm);
// The same, for one who is about to show Java the date: it will never be earlier again.
void clock_update_date(Vm *vm);

// The running thread has done work that spent no ticks. That takes time, and some of its quantum.
void clock_add_work(Vm *vm, int64_t nanos);

// For copying, filling or scanning memory. A small amount is covered by the call's own tick.
static inline void clock_add_bytes(Vm *vm, uint64_t size) {
    enum { SMALL = 256, BYTES_PER_NANO = 8 };
    if (size > SMALL) clock_add_work(vm, (int64_t)(size / BYTES_PER_NANO));
}
