// Frames: keeping the running one covered (life.h), and noting when the call that allocated an object ends.
// ExecutionStack.watched_frame is the highest frame whose caller has not been stamped since the clock moved.
#pragma once

#include "vm/tracking/state.h"

void stamp_any_frame(const Lives *lives, Frame *frame, const Frame *callee);

static inline void stamp_frame(const Lives *lives, Frame *frame, const Frame *callee) {
    const Code *code = frame->code;
    if (UNLIKELY(!code->tracking->is_ordinary)) {
        stamp_any_frame(lives, frame, callee);
        return;
    }
    const Lives copy = *lives; // which the stamps cannot be taken to change
    const Value *slots = frame->slots;
    uint64_t bits = code->maps[frame_point(frame)->map];
    if (callee && callee->slots - slots < 64) bits &= (UINT64_C(1) << (callee->slots - slots)) - 1;
    for (; bits; bits &= bits - 1) {
        const Object *object = slots[__builtin_ctzll(bits)].ref;
        if (object) life_stamp(&copy, object);
    }
}

// Stamps the frame that runs, or that will once the entry frames above it are popped. `callee` is being left, or NULL.
static inline void calls_cover(const Lives *lives, Thread *t, Frame *frame, const Frame *callee) {
    for (; !frame->code && frame->caller; frame = frame->caller) callee = frame;
    t->stack.watched_frame = frame;
    if (frame->code) stamp_frame(lives, frame, callee);
}

static inline uint32_t frame_position(const Thread *t, const Frame *frame) {
    return (uint32_t)((const Value *)frame - t->stack.base);
}

static inline Frame *visible_frame(const Thread *t) {
    Frame *frame = t->stack.frame;
    while (frame && !frame_is_visible(frame)) frame = frame->caller;
    return frame;
}

// Ends what is still open when a thread ends: the calls of C code that had no Java frame below it.
void calls_end_all(Tracker *tracker, Thread *t);
