// The scheduler's state, and the steps from which vm/threads builds Java's ways of blocking. Others use scheduler.h.
// Invariant: a thread is in at most one ThreadQueue, and has a timer only while it is not ready.
#pragma once

#include "support/containers.h"
#include "support/fatal.h"
#include "vm/host/clock.h"
#include "vm/host/coroutine.h"
#include "vm/scheduler/random.h"
#include "vm/scheduler/scheduler.h"
#include "vm/tracking/tracking.h"

// A deadline, in nanoseconds of uptime, that is never reached. Deadlines saturate here, after 146 years.
#define NEVER (INT64_C(1) << 62)

typedef struct Schedule Schedule;

typedef struct {
    Thread *first, *last;
} ThreadQueue;

typedef enum {
    THREAD_RUNNING,
    THREAD_READY,
    THREAD_SUSPENDED, // would be ready, but for Thread.suspend
    THREAD_STALLED,   // would be ready, but the schedule starves it until its timer
    THREAD_ENTERING,  // a monitor
    THREAD_WAITING,   // in Object.wait
    THREAD_PARKED,
    THREAD_SLEEPING,
    THREAD_OUTSIDE, // for a descriptor or a child process
    THREAD_CLASS_INIT,
    THREAD_IDLE,
    THREAD_CARRYING,  // a virtual thread
    THREAD_UNMOUNTED, // a virtual thread that only Java can make run again
    THREAD_ENDED,
} ThreadState;

enum { MAX_HOLDS = 2 };

// What the exploring schedules know of a thread.
typedef struct {
    int64_t priority;
    uint64_t steps_left; // as earlier runs suggest; at least 1
    bool poised;         // it stands just before a step
    bool is_program;     // started after start-up
    uint32_t starter;    // that thread's id
    uint64_t start_tick;
    uint64_t accesses_to_go;         // until it gives way as a spinner; 0 if it is not going to
    uint32_t hold_visits[MAX_HOLDS]; // its accesses at each place of --hold
} ThreadStanding;

struct ThreadScheduling {
    ThreadState state;
    ThreadQueue *queue; // that holds it, or NULL
    Thread *next, *previous;
    int64_t quantum_left; // kept while it blocks, so that a thread that blocks often is still preempted now and then
    int64_t deadline;
    HostMoment due;       // when the latest timeout that it met would really have run out
    uint32_t timer_index; // 1 + its place in Scheduler.timers, or 0
    uint32_t list_index;  // in Vm.threads, or Vm.shelved_threads
    bool timed_out;       // what ended its last wait
    bool suspended;

    // What it waits for, by state.
    Class *awaited_class;
    HostWait *waits;
    size_t wait_count;

    ThreadStanding standing;
    uint64_t ticks; // that it has run, up to resumed_tick
    uint64_t resumed_tick;
    ThreadBody *body;
    Coroutine coroutine;
};

struct Scheduler {
    const SchedulerUpcalls *upcalls;
    uint64_t quantum_limit; // the last tick of the running thread's quantum
    uint64_t chores_tick;   // when to look outside again
    uint64_t alarm_tick;    // or 0
    int64_t withheld;       // from the running thread's budget, so that it runs out at the alarm
    bool is_monopolized;
    int64_t outside_nanos; // spent waiting for real

    ThreadQueue ready, outside, class_init;
    Thread **timers;  // growable array: a binary heap by deadline, then id
    HostWait *polled; // growable array: scratch
    Schedule *schedule;

    ThreadCounts counts;
    uint64_t stack_bytes; // of all live threads
    Thread *finisher;     // the main thread, while it waits for the others to end

    Thread *signal_receiver;
    uint64_t pending_signals; // bit N - 1 stands for signal N

    Thread *ended; // to be freed by the next thread to run
    Coroutine origin;
    int exit_status;
};

// For thread_at.
static inline size_t thread_ordinal(const Thread *t) {
    return t->scheduling->list_index + (t->is_shelved ? arrlenu(t->vm->threads) : 0);
}

static inline void queue_remove(Thread *t) {
    ThreadScheduling *c = t->scheduling;
    if (!c->queue) return;
    *(c->previous ? &c->previous->scheduling->next : &c->queue->first) = c->next;
    *(c->next ? &c->next->scheduling->previous : &c->queue->last) = c->previous;
    c->queue = NULL;
}

// Puts it before `next`, or last if that is NULL.
static inline void queue_insert(ThreadQueue *queue, Thread *t, Thread *next) {
    ThreadScheduling *c = t->scheduling;
    ASSERT(!c->queue, "thread %u is in a queue already", t->id);
    c->queue = queue;
    c->next = next;
    c->previous = next ? next->scheduling->previous : queue->last;
    *(c->previous ? &c->previous->scheduling->next : &queue->first) = t;
    *(next ? &next->scheduling->previous : &queue->last) = t;
}

static inline void queue_append(ThreadQueue *queue, Thread *t) { queue_insert(queue, t, NULL); }

// ---- scheduler.c

// Lets the others run until thread_wake is called for it, or the deadline. Returns false for the deadline.
bool thread_block(Thread *t, ThreadState state, int64_t deadline);
// Takes a blocked thread out of its queue, cancels its timer and makes it ready. Never switches threads.
void thread_wake(Thread *t);
// Makes the running thread ready, and runs the schedule's choice, which may be the same one.
void thread_step_aside(Thread *t, SwitchReason reason);
// Switches to another thread for good.
_Noreturn void thread_leave(Thread *t);
// What a new thread does first.
void thread_first_run(Thread *t);

// ---- alarm.c

// Whatever reads or changes the running thread's budget goes between these two.
void alarm_release_budget(Vm *vm);
void alarm_withhold_budget(Vm *vm);
// A tick has used up the budget. Rings if it is time, and returns whether the scheduler itself has nothing to do.
bool alarm_absorbs_tick(Thread *t);

// ---- thread_table.c

// A ready thread that will run `body`, or NULL if there is no room. `object` is NULL for the main thread.
Thread *thread_spawn(Vm *vm, Object *object, bool is_daemon, size_t stack_size, ThreadBody *body);
// Ends the running thread for the tracker and the counts, and lets it go on under a new id with another object.
void thread_reincarnate(Thread *t, Object *object);
// Takes it off the lists, and tells the heap and the tracker.
void thread_retire(Thread *t);
void thread_free(Thread *t);

// Gives it an id, and lists it.
void thread_enlist(Thread *t);
void thread_list_add(Thread *t);
void thread_list_remove(Thread *t);

// ---- carriers.c. None of these collects, or lets a third thread run.

// An unmounted thread with no stack.
Thread *thread_spawn_virtual(Vm *vm, Object *object);
// `t`, whose frames are in place, becomes the running thread; and the reverse.
void thread_mount(Thread *carrier, Thread *t);
void thread_unmount(Thread *t);
void thread_set_shelved(Thread *t, bool is_shelved);
// A mounted thread has its new state, and is about to block.
void carrier_note_blocking(Thread *t);

// ---- clock.c

void clock_start(Vm *vm);
// Whether time jumps to the next deadline when no thread can run.
bool clock_skips_idle_time(const Vm *vm);
// No thread could run for that long.
void clock_add_idle_time(Vm *vm, int64_t nanos);
// The ticks from `now` until the earliest deadline; at least 0.
int64_t clock_ticks_to_timer(const Vm *vm, uint64_t now);
// Updates the clock, and returns the deadline after `nanos`; NEVER if that is negative or too far off.
int64_t clock_deadline(Vm *vm, int64_t nanos);

// ---- timers.c

void timer_set(Thread *t, int64_t deadline);
void timer_cancel(Thread *t);
// The earliest deadline, or NEVER.
int64_t timers_next(const Scheduler *s);
// Wakes the threads whose deadline has passed.
void timers_expire(Vm *vm);

// ---- outside.c

// Wakes the threads whose descriptors are ready and takes in signals, waiting for up to `timeout_nanos`.
void outside_poll(Vm *vm, int64_t timeout_nanos);
// No thread is ready: lets time pass until one may be, or ends the run as deadlocked.
void outside_pass_time(Thread *t);
