// A Java stack grows upwards. Each call takes its locals, a Frame, and its operand stack; the arguments on top of the
// caller's operand stack are the callee's first locals. A native method has a frame too, whose locals are its
// arguments.
#pragma once

#include "vm/model/code.h"

// With the size of HotSpot's interpreter frame, -Xss gives about the same depth.
enum { FRAME_SLOTS = 11 };
// No optimised frame is more than this many times the size of the original.
enum { MAX_FRAME_GROWTH = 8 };

struct Frame {
    Frame *caller;
    Code *code;                    // NULL in an entry frame, which marks where C called Java; it has no slots
    Cell *pc;                      // the instruction in progress; in the top frame, current whenever C code runs
    Value *slots;                  // the first local
    Object *locked;                // what a synchronized method has locked, or NULL; not set in other methods
    uint64_t tracking[2];          // room for vm/tracking, which sets it when it needs it
    const uint8_t *return_address; // in compiled code, or NULL if the interpreter goes on with the caller
    uint64_t races[2];             // room for vm/races, likewise
    uint64_t unused;
};
_Static_assert(sizeof(Frame) == FRAME_SLOTS * sizeof(Value), "the translator counts on it");

static inline Point *frame_point(const Frame *frame) { return &frame->code->points[frame->pc - frame->code->cells]; }
static inline Value *frame_operand_stack(const Frame *frame) {
    return (Value *)(frame + 1) + (frame->code ? frame->code->added_slots : 0);
}

// Whether Frame.locked is set. It is not yet on entry.
static inline bool frame_has_lock_slot(const Frame *frame) {
    return frame->code->is_synchronized && frame->pc != frame->code->cells;
}

// Visits the references of one frame. `callee` is the frame above it, or NULL: arguments belong to the callee.
void frame_visit_references(Frame *frame, const Frame *callee, RootVisitor *visitor);

// Walks the calls on a stack, innermost first: `for (StackWalk w = stack_walk(t); w.method; stack_walk_next(&w))`.
// It skips entry frames, and shows natives, hidden methods and inlined ones. It stays valid across a collection.
typedef struct {
    Frame *frame;
    Method *method; // NULL at the end
    uint16_t bci, scope;
    const Vm *vm;
} StackWalk;

StackWalk stack_walk(const Thread *t);
void stack_walk_next(StackWalk *walk);
