// What the files of vm/threads share. No other folder includes this.
#pragma once

#include "vm/model/object.h"
#include "vm/scheduler/control.h"
#include "vm/threads/blocking.h"
#include "vm/threads/hang.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/thread_state.h"

typedef struct Monitor Monitor;

// Why a virtual thread has left its carrier.
typedef struct {
    ThreadState state; // that a platform thread would be in
    bool is_timed;
    int32_t java_state; // VirtualThread.state as it left
} Absence;

typedef struct JavaThread {
    Random hashes;
    bool has_permit;
    bool passed_over; // it was woken to enter `monitor`, and another thread got in first
    bool notified;
    bool was_in_circle;  // and that has been reported
    Monitor *monitor;    // that it waits for
    bool is_contending;  // for that monitor
    uint64_t since_tick; // at which its latest wait or park began
    Delays blocked, waited;

    // Of a virtual thread.
    Absence absence;
    uint32_t pins;
    uint32_t moved_references; // how many a MovedReference follows its frames for, while it is unmounted
    bool is_inside_wait;       // unmounted
} JavaThread;

// A slot of frozen frames, and the element that has its reference.
typedef struct {
    uint32_t slot;
    int32_t element;
} MovedReference;

typedef struct {
    uint32_t *young_ids;   // growable arrays: the threads whose objects may be young,
    Thread **dead;         // those that this collection found unreachable,
    MovedReference *moved; // and scratch
    ThreadQueue unblocked; // may try for their monitors, once the unblocker has told Java
    Thread *unblocker;
} VirtualThreads;

struct JavaThreads {
    VirtualThreads virtual;
    Handle system_group, main_group;
    HangWatch hang_watch;
    void (*at_attach)(Thread *t);
    bool program_catches_signals, said_awaiting_signal;
};

// Sets Thread.threadStatus, if it has its object. A virtual thread shows its carrier's.
static inline void thread_set_status(Thread *t, JavaThreadStatus status) {
    Object *fields = java_thread_fields(t->vm, thread_platform(t)->object);
    if (fields) JDK_VALUE(int32_t, t->vm, fields, Thread_threadStatus) = (int32_t)status;
}

// Tell the tracker of a park, whether the thread blocks or unmounts for it.
void park_begin(Thread *t);
void park_end(Thread *t);
// Whether a timed wait is that of a Cleaner's thread, which waits a minute at a time, for ever. Its timeouts achieve
// nothing. Were they kept, no deadlock would ever show, and time could not jump by more than a minute.
bool thread_is_cleaner_poll(const Thread *t);
// Leaves STACK_SUSPENDED pending. The thread is not pinned, and its frames have room.
void continuation_suspend(Thread *t, Absence absence);

// Time one delay of a thread. Ending one that is not ongoing does nothing.
void delay_begin(const Vm *vm, Delays *delays);
void delay_end(const Vm *vm, Delays *delays);
