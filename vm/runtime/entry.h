// Entry frames: they mark where C calls Java, and charge C's own recursion to the Java stack, so that it ends in a
// StackOverflowError at the same depth on every host.
#pragma once

#include "support/fatal.h"
#include "vm/model/frame.h"
#include "vm/model/thread.h"

enum { ENTRY_SLOTS = 64 };

// The first slot above the top frame.
static inline Value *stack_top(const Thread *t) {
    const Frame *frame = t->stack.frame;
    return (Value *)(frame + 1) + (frame->code ? frame->code->stack_slots : ENTRY_SLOTS);
}

// Pushes an entry frame at `base`, unchecked. The slots from there up no longer belong to the frame below.
static inline void entry_push_at(Thread *t, Value *base) {
    Frame *entry = (Frame *)base;
    *entry = (Frame){.caller = t->stack.frame, .slots = base};
    t->stack.frame = entry;
}

// False with StackOverflowError pending; only then may it collect.
bool entry_push(Thread *t);
static inline void entry_pop(Thread *t) {
    ASSERT(!t->stack.frame->code, "the top frame is no entry frame");
    t->stack.frame = t->stack.frame->caller;
}
