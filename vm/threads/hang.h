// Runs that go on, but get nowhere: a circle of locks beside threads that still run, and a run that reaches
// --max-ticks. Each call may end the run; none collects or switches threads otherwise.
#pragma once

#include "vm/model/vm.h"

// Starts zeroed.
typedef struct {
    int64_t next_search_nanos; // of uptime
    uint64_t pauses;           // times that no thread was ready
    uint64_t extra_ticks;      // granted beyond --max-ticks
    bool was_cut_short;
} HangWatch;

// To be called now and then while threads run.
void hang_check_running(Thread *t);
// To be called when no thread is ready, before time passes.
void hang_check_idle(Thread *t);
// Before the run waits for real. Returns how long it may, which HOST_FOREVER may stand for.
int64_t hang_limit_wait(Thread *t, int64_t timeout_nanos);
// Only a signal could wake a thread. Returns if that is worth waiting for.
void hang_check_blocked(Thread *t);
// The run ends: tells the tracker of a circle that has formed since the last search.
void hang_check_exit(const Vm *vm);

// How long the run has been, in ticks, with its pauses and its waits for the outside counted as `explore` bounds them.
uint64_t hang_run_length(const Vm *vm);
// Whether it was ended at that bound.
bool hang_was_cut_short(const Vm *vm);
