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
    Object *stop_exception; // from Thread.stop, until it is thrown
    Object *object;         // its java.lang.Thread, or NULL early in start-up
    Object *scoped_value_cache;
    uint32_t id;            // from 1, in order of start, never reused
    uint32_t linking_depth; // above 0 while the VM loads a class or links a call site on this thread
    bool is_daemon;

    // Each belongs to the folder of that name.
    struct ThreadTracking *tracking;
    struct ThreadScheduling *scheduling;
    struct ThreadHeap *heap;
    struct JavaThread *java; // vm/threads
    struct SpinWatch *exploring;
};

typedef struct ThreadTracking ThreadTracking;
typedef struct ThreadScheduling ThreadScheduling;
typedef struct ThreadHeap ThreadHeap;

static inline bool thread_has_exception(const Thread *t) { return t->exception != NULL; }

// Visits its stack, its pending exception, its object and its cache.
void thread_visit_roots(Thread *t, RootVisitor *visitor);
// Visits the objects that it holds locked or waits on, and an exception from Thread.stop.
void thread_visit_locks(Thread *t, RootVisitor *visitor);
