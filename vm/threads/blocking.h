// What Java threads do to themselves and to each other: sleep, park, interrupt, stop and suspend.
// Calls that take the running thread `t` may switch threads; those that take only a `target` never do.
#pragma once

#include "vm/scheduler/scheduler.h"

// The values of Thread.threadStatus: JVMTI's state bits.
typedef enum {
    STATUS_NEW = 0,
    STATUS_TERMINATED = 0x2,
    STATUS_RUNNABLE = 0x5,
    STATUS_SLEEPING = 0xe1,
    STATUS_WAITING = 0x191,
    STATUS_TIMED_WAITING = 0x1a1,
    STATUS_PARKED = 0x291,
    STATUS_TIMED_PARKED = 0x2a1,
    STATUS_BLOCKED = 0x401,
} JavaThreadStatus;

// How often, and for how much virtual time, a thread has been held up in one way.
typedef struct {
    int64_t count, nanos;
    bool ongoing;
    int64_t since; // if ongoing: the uptime from which `nanos` has yet to count
} Delays;

typedef struct {
    uint64_t ticks;
    Delays blocked, waited;
} ThreadUsage;

#define NO_TIMEOUT INT64_C(-1)

// Saturates.
static inline int64_t millis_to_nanos(int64_t millis) {
    return millis > INT64_MAX / 1000000 ? INT64_MAX : millis * 1000000;
}

// May leave InterruptedException pending, or the exception of Thread.stop.
void thread_sleep(Thread *t, int64_t nanos);
// May leave the exception of Thread.stop pending.
void thread_park(Thread *t, int64_t timeout_nanos);
void thread_unpark(Thread *target);
// Ends its sleep, wait or park. The caller has set Thread.interrupted.
void thread_interrupt(Thread *target);
// Clears Thread.interrupted, and returns whether it was set.
bool thread_take_interrupt(Thread *t);

// The target throws `exception` when it next sleeps, waits, parks or is preempted.
void thread_stop(Thread *t, Thread *target, Object *exception);
void thread_suspend(Thread *t, Thread *target);
void thread_resume(Thread *target);
bool thread_is_suspended(const Thread *target);
// Whether it waits inside a native for the outside.
bool thread_is_outside(const Thread *target);

ThreadUsage thread_usage(const Thread *target);
void thread_reset_delay_times(Thread *target);
