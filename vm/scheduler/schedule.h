// Which thread runs, and for how long. Every choice is drawn from the seed.
//
// The default schedule takes ready threads in turn, for quanta of varying length. The exploring ones also act at
// *steps*: the accesses that --focus names, or without it every access that could race.
#pragma once

#include "vm/scheduler/control.h"

// How long the starving schedule stalls threads in one run, in nanoseconds, so that timeouts of a second still hold.
enum { STALL_ALLOWANCE = 500000000 };

Schedule *schedule_new(const Options *options);
void schedule_free(Schedule *schedule);

// The runs of `explore` start alike, under the default schedule and seed 0, so that they can be forked from one
// process. Nothing may depend on their own seed or schedule until the program's first thread ends that start.
bool schedule_has_shared_start(const Options *options);
bool schedule_is_starting(const Vm *vm);
// Ends it earlier. It may return in a forked process, and never switches threads.
void schedule_end_start(Vm *vm);

// In ticks, above 0.
int64_t schedule_quantum(Schedule *schedule);
// One of the ready threads, of which there is at least one.
Thread *schedule_choose(Scheduler *s);
// The waiter that `notify` wakes.
Thread *schedule_choose_waiter(Schedule *schedule, const ThreadQueue *waiting);

// A thread has been made, or has ended.
void schedule_admit(Thread *t);
void schedule_dismiss(Thread *t);
// It has yielded or used up its quantum, and may be spinning: the others must get their turn.
void schedule_demote(Thread *t);
// Counts one access of the thread. True a few accesses after one at which it seemed to spin.
bool schedule_spinner_is_due(Thread *t, bool seems_to_spin);
// It spins. Returns whether it is to give way now; the next choice then falls on a thread that has had to wait.
bool schedule_spinner_gives_way(Thread *t);

// These three may switch threads.
void schedule_thread_begins(Thread *t);
// Before an access that could race. `key` is what --focus would name it by, or --hold under that schedule.
void schedule_offer_step(Thread *t, uint32_t key, bool in_program);
// Likewise under a script. It is the thread's `visit`th access with that key.
void schedule_offer_visit(Thread *t, uint32_t key, uint32_t visit);

// Whether the schedule is an exploring one, and a thread that the program started is alive.
bool schedule_has_program_threads(const Vm *vm);
