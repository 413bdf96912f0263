// Runs that go on, but get nowhere: a circle of locks beside threads that still run, and a run that reaches
// --max-ticks. Not for use outside vm/threads. Each call may end the run; none collects or switches threads otherwise.
#pragma once

#include "vm/model/vm.h"

// Waiting for the outside costs no ticks, so `explore` bounds it apart, at this rate.
enum { OUTSIDE_NANOS_PER_TICK = 100 };

// Starts zeroed.
typedef struct {
    int64_t next_search_nanos; // of uptime
    uint64_t pauses;           // times that no thread was ready
    uint64_t extra_ticks;      // granted beyond --max-ticks
} HangWatch;

// To be called now and then while threads run.
void hang_check_running(Thread *t);
// To be called when no thread is ready, before time passes.
void hang_check_idle(Thread *t);
// How long the run has been, in ticks, with its pauses and its waits for the outside counted as `explore` bounds them.
uint64_t hang_run_length(const Vm *vm);
// Ends a run that has reached its bound, and shows its threads.
_Noreturn void hang_exit(Thread *t);
