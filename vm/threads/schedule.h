// Which thread runs, and for how long. Every choice is drawn from the seed. Not for use outside vm/threads.
//
// The default schedule takes ready threads in turn, for quanta of varying length. The exploring ones also act at
// *steps*: the accesses that --focus names, or without it every access that could race.
#pragma once

#include "vm/threads/control.h"

Schedule *schedule_new(const Options *options);
void schedule_free(Schedule *schedule);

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
// It spins. Returns whether it is to give way now; the next choice then falls on a thread that has had to wait.
bool schedule_spinner_gives_way(Thread *t);

// These two may switch threads.
void schedule_thread_begins(Thread *t);
void schedule_before_monitor(Thread *t, const Object *object);

// For what a run of `explore` reports.
void schedule_note_switch(Thread *from, Thread *to, SwitchReason reason);
void schedule_note_uncaught(Thread *t, const Object *exception);
void schedule_note_timeout(Thread *t, int64_t deadline);
void schedule_note_cut_short(Vm *vm);
void schedule_run_ended(Thread *t, int exit_status);
