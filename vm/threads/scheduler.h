// Java threads are coroutines on one OS thread, switched at ticks by a seeded scheduler.
// Whatever may switch threads may also collect.
#pragma once

#include "vm/host/poll.h"
#include "vm/model/vm.h"
#include "vm/threads/clock.h"

enum {
    EXIT_DEADLOCK = 71,
    EXIT_TICK_BOUND = 72, // --max-ticks
};

typedef void ThreadBody(Thread *t);

// Sets vm->scheduler and vm->monitors.
void scheduler_create(Vm *vm);
// Frees every thread too.
void scheduler_free(Vm *vm);
// Runs `body` on a new main thread, and returns the exit status once some thread has called scheduler_stop.
int scheduler_run(Vm *vm, ThreadBody *body);
// Leaves every thread where it is. Call vm_exit instead, which first completes the trace.
_Noreturn void scheduler_stop(Thread *t, int exit_status);

// A tick has made t->budget negative. May switch threads, and may leave an exception pending (Thread.stop).
void scheduler_preempt(Thread *t);
// Thread.onSpinWait: ends the quantum, so that the thread gives way at its next tick. Never switches threads itself.
void scheduler_note_spin(Thread *t);
// Whether translated code must be the plain translation, and call scheduler_before_access before each field and array
// access, with the operands still on the stack. monitor_enter offers its own switch.
bool scheduler_preempts_accesses(const Vm *vm);
// These three may switch threads, if scheduler_preempts_accesses. `object` is NULL for native memory.
void scheduler_before_access(Thread *t);
void scheduler_before_unsafe_access(Thread *t, const Object *object, uint64_t offset, bool writes);
void scheduler_before_initialization(Thread *t, const Class *cls);

// The running thread, or NULL outside scheduler_run.
Thread *scheduler_current(const Vm *vm);
// The live threads, in an order that only the run decides, as a growable array that the scheduler owns.
Thread *const *scheduler_threads(const Vm *vm);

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
    uint64_t ended_threads_bytes; // what those that have ended allocated
} ThreadCounts;

ThreadCounts scheduler_thread_counts(const Vm *vm);
void scheduler_reset_peak(Vm *vm);
