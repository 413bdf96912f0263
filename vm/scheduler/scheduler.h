// Java threads are coroutines on one OS thread, switched at ticks by a seeded scheduler.
// Whatever may switch threads may also collect.
#pragma once

#include "vm/host/poll.h"
#include "vm/model/vm.h"
#include "vm/scheduler/clock.h"

enum {
    EXIT_DEADLOCK = 71,
    EXIT_TICK_BOUND = 72, // --max-ticks
};

typedef void ThreadBody(Thread *t);

// None of these collects or switches threads.
typedef struct {
    void (*thread_started)(Thread *t); // it has its id, and has not run
    void (*thread_ended)(Thread *t);
    void (*thread_freed)(Thread *t);

    // These five may end the run.
    void (*checkpoint)(Thread *t);                           // now and then, and before the run waits for real
    void (*running)(Thread *t);                              // now and then, while threads run
    void (*idle)(Thread *t);                                 // no thread is ready, and time is about to pass
    int64_t (*limit_wait)(Thread *t, int64_t timeout_nanos); // the run is about to wait for real; returns for how long
    void (*all_blocked)(Thread *t);                          // only a signal could wake a thread now

    void (*time_passed)(Thread *t);        // after `running` and `idle`, once the clock is up to date
    int (*exiting)(Thread *t, int status); // returns the status to exit with

    void (*admit_c_threads)(Thread *t); // for whoever receives HOST_SIGNAL_C_THREAD; this one may collect
} SchedulerUpcalls;

// Sets vm->scheduler. The caller keeps the table.
void scheduler_create(Vm *vm, const SchedulerUpcalls *upcalls);
// Frees every thread too.
void scheduler_free(Vm *vm);
// Runs `body` on a new main thread, and returns the exit status once some thread has called scheduler_stop.
int scheduler_run(Vm *vm, ThreadBody *body);
// Ends the run at once, with no shutdown hooks: the trace is completed, and scheduler_run returns.
_Noreturn void vm_exit(Thread *t, int status);
// The same, but leaves the trace as it is.
_Noreturn void scheduler_stop(Thread *t, int exit_status);

// A tick has made t->budget negative. May switch threads, and may leave an exception pending (Thread.stop).
void scheduler_preempt(Thread *t);
// Has Probes.at_alarm called once, just after that tick or else the next, and before any switch that the tick causes.
// 0 cancels it. The schedule is the same with or without it.
void scheduler_set_alarm(Vm *vm, uint64_t tick);
// While an alarm is set, the running thread is never preempted again. This does change the run.
void scheduler_monopolize(Vm *vm);
// Thread.onSpinWait: ends the quantum, so that the thread gives way at its next tick. Never switches threads itself.
void scheduler_note_spin(Thread *t);
// Gives the other threads their turn.
void scheduler_yield(Thread *t);
// Whether the schedule is an exploring one, which may switch threads before any access to shared memory.
bool scheduler_switches_at_accesses(const Vm *vm);

// The target is to throw `exception`, or nothing for NULL, when it is next preempted. Never switches threads.
void thread_set_stop_exception(Thread *t, Thread *target, Object *exception);
// If another thread has stopped this one, makes that exception pending and returns true. Never collects.
bool thread_throw_if_stopped(Thread *t);

// Blocks until all other threads are daemons.
void scheduler_await_daemons_only(Thread *t);
// Blocks until a signal has been caught, and returns its number. Only one thread may.
int32_t scheduler_await_signal(Thread *t);

// Blocks until the class, which another thread is initializing, is no longer in STATE_INITIALIZING.
void scheduler_await_initialization(Thread *t, Class *cls);
void scheduler_initialization_ended(Thread *t, Class *cls);

// Lets the other threads run until the host descriptor is ready for the poll(2) events, `timeout_nanos` have passed
// (negative for never), or scheduler_wake_io is called for the thread. Returns whether the descriptor is ready.
bool scheduler_await_descriptor(Thread *t, int32_t descriptor, int16_t events, int64_t timeout_nanos);
void scheduler_wake_io(Thread *blocked);

// The same for several descriptors or child processes. Sets each `ready`, and returns how many are.
int32_t scheduler_await_outside(Thread *t, HostWait *waits, size_t count, int64_t timeout_nanos);

// For a thread of the JDK that waits inside a native, as the Reference Handler does: it stays RUNNABLE for Java, and
// does not run until scheduler_resume_idle, which never switches threads and ignores a thread that is not idle.
void scheduler_idle(Thread *t);
void scheduler_resume_idle(Thread *idle);

typedef struct {
    int32_t live, daemons, peak;
    int64_t started;
} ThreadCounts;

ThreadCounts scheduler_thread_counts(const Vm *vm);
void scheduler_reset_peak(Vm *vm);
