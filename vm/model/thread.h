// A Java thread. vm/threads makes and frees it; only the running one changes.
#pragma once

#include "vm/model/value.h"

// The thread's own piece of eden. The bytes from `top` to `end` are not zeroed. Both are NULL when it has none.
typedef struct {
    uint8_t *top, *end;
} Tlab;

typedef struct ThreadControl ThreadControl;   // vm/threads
typedef struct ThreadHeap ThreadHeap;         // vm/heap
typedef struct ThreadTracking ThreadTracking; // vm/tracking

struct Thread {
    int64_t budget;           // ticks until the scheduler is asked; each tick takes one, and asks once it is negative
    const Frame *stack_limit; // a Frame above this is a stack overflow
    Tlab tlab;
    Vm *vm;
    Frame *frame;      // the top one; never NULL
    Object *exception; // pending, or NULL
    Object *object;    // its java.lang.Thread, or NULL early in start-up
    Object **handles, **handle_top, **handle_end;
    Value *stack;
    size_t stack_size;      // as -Xss or the Thread's constructor asked
    uint32_t id;            // from 1, in order of start, never reused
    uint32_t linking_depth; // above 0 while the VM loads a class or links a call site on this thread
    ThreadControl *control;
    ThreadHeap *heap;
    ThreadTracking *tracking;
    const Frame *watched_frame; // the tracker has work to do when this frame, or one below it, is popped
};

static inline bool thread_has_exception(const Thread *t) { return t->exception != NULL; }

// Gives a zeroed Thread its Java stack and its handles, for a stack of `size` bytes. False if the host has no room.
bool thread_stack_create(Thread *t, size_t size);
void thread_stack_free(Thread *t);
// The size of a C stack that no Java recursion on this thread, through natives or not, can overflow.
size_t thread_c_stack_size(const Thread *t);

// Visits its frames, its handles, its pending exception and its object.
void thread_visit_roots(Thread *t, RootVisitor *visitor);
