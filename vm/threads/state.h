// What the files of vm/threads share. No other folder includes this.
#pragma once

#include "vm/model/object.h"
#include "vm/scheduler/control.h"
#include "vm/threads/blocking.h"
#include "vm/threads/hang.h"
#include "vm/threads/java_thread.h"

typedef struct Monitor Monitor;

typedef struct JavaThread {
    Random hashes;
    bool has_permit;
    bool passed_over; // it was woken to enter `monitor`, and another thread got in first
    bool notified;
    bool was_in_circle; // and that has been reported
    Monitor *monitor;   // that it waits for
    Delays blocked, waited;
} JavaThread;

struct JavaThreads {
    Handle system_group, main_group;
    HangWatch hang_watch;
    bool program_catches_signals, said_awaiting_signal;
};

// Sets Thread.threadStatus, if it has its object.
static inline void thread_set_status(Thread *t, JavaThreadStatus status) {
    Object *fields = java_thread_fields(t->vm, t->object);
    if (fields) JDK_VALUE(int32_t, t->vm, fields, Thread_threadStatus) = (int32_t)status;
}

// Time one delay of a thread. Ending one that is not ongoing does nothing.
void delay_begin(const Vm *vm, Delays *delays);
void delay_end(const Vm *vm, Delays *delays);
