// A Java thread. vm/scheduler makes and frees it; only the running one changes.
#pragma once

#include "vm/model/stack.h"

// The thread's own piece of eden. The bytes from `top` to `end` are not zeroed. Both are NULL when it has none.
typedef struct {
    uint8_t *top, *end;
} Tlab;

struct Thread {
    int64_t budget; // ticks until the scheduler is asked; each tick takes one, and asks once it is negative
    Tlab tlab;
    Vm *vm;
    Object *exception; // pending, or NULL
    ExecutionStack stack;
    Object *stop_exception;     // from Thread.stop, until it is thrown
    Object *object;             // its java.lang.Thread, or NULL early in start-up
    Object *shown_object;       // what Thread.currentThread gives in its place, or NULL
    Object *scoped_value_cache; // a virtual thread uses its carrier's
    Thread *carrier, *mounted;  // each other, while a virtual thread is on a platform thread; else NULL
    uint32_t id;                // from 1, in order of start, never reused
    uint32_t linking_depth;     // above 0 while the VM loads a class or links a call site on this thread
    uint32_t charged_id;        // to which the trace's totals charge it: `id`, or POOLED_THREAD
    bool is_daemon, is_virtual;
    bool is_shelved; // it is in Vm.shelved_threads

    // Each belongs to the folder of that name.
    struct ThreadTracking *tracking;
    struct ThreadScheduling *scheduling;
    struct ThreadHeap *heap;
    struct JavaThread *java; // vm/threads
    struct SpinWatch *exploring;
    struct ThreadDebugging *debugger;
    struct ThreadRaces *races;
    struct ForeignThread *foreign; // NULL until it has to do with C
};

typedef struct ThreadTracking ThreadTracking;
typedef struct ThreadScheduling ThreadScheduling;
typedef struct ThreadHeap ThreadHeap;

// Pending in place of an exception, it makes the interpreter return with the frames of a virtual thread left as they
// are. Nothing may collect meanwhile.
extern Object stack_suspended;
#define STACK_SUSPENDED (&stack_suspended)

// The carrier of a mounted thread, or else the thread itself.
static inline Thread *thread_platform(Thread *t) { return t->carrier ? t->carrier : t; }
// The thread that runs or blocks in its place, or else the thread itself.
static inline Thread *thread_on_top(Thread *t) { return t->mounted ? t->mounted : t; }

// What Thread.currentThread gives.
static inline Object *thread_current_object(const Thread *t) { return t->shown_object ? t->shown_object : t->object; }

static inline bool thread_has_exception(const Thread *t) { return t->exception != NULL; }

// Visits its stack, its pending exception, its object and its cache.
void thread_visit_roots(Thread *t, RootVisitor *visitor);
// Visits the objects that it holds locked or waits on, and an exception from Thread.stop.
void thread_visit_locks(Thread *t, RootVisitor *visitor);
