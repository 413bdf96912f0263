// Frames: keeping the running one covered (life.h), and noting when the call that allocated an object ends.
// Thread.watched_frame is the highest frame whose caller has not been stamped since the clock moved.
#pragma once

#include "vm/tracking/state.h"

static inline void stamp_frame(const Lives *lives, Frame *frame, const Value *limit) {
    const Code *code = frame->code;
    const uint64_t *map = code->maps + frame_point(frame)->map;
    const SideWord *side = lives->side;
    Life *all = lives->lives;
    const Moment now = lives->now;
    for (uint32_t word = 0; word < code->map_words; word++) {
        for (uint64_t bits = map[word]; bits; bits &= bits - 1) {
            const Value *slot = frame->slots + (size_t)word * 64 + __builtin_ctzll(bits);
            if (slot >= limit) break;
            if (slot->ref) all[side[(uintptr_t)slot->ref >> SIDE_GRANULE_SHIFT] >> SIDE_FLAG_BITS].stamp = now;
        }
    }
    if (frame_has_lock_slot(frame) && frame->locked) life_stamp(lives, frame->locked);
    if (UNLIKELY(!code->method->owner->is_permanent)) life_stamp(lives, code->method->owner->mirror);
}

// Stamps the frame that runs, or that will once the entry frames above it are popped. `callee` is being left, or NULL.
static inline void calls_cover(const Lives *lives, Thread *t, Frame *frame, const Frame *callee) {
    for (; !frame->code && frame->caller; frame = frame->caller) callee = frame;
    t->watched_frame = frame;
    if (frame->code) stamp_frame(lives, frame, callee ? callee->slots : (const Value *)UINTPTR_MAX);
}

static inline uint32_t frame_position(const Thread *t, const Frame *frame) {
    return (uint32_t)((const Value *)frame - t->stack);
}

static inline Frame *visible_frame(const Thread *t) {
    Frame *frame = t->frame;
    while (frame && !frame_is_visible(frame)) frame = frame->caller;
    return frame;
}

// Ends what is still open when a thread ends: the calls of C code that had no Java frame below it.
void calls_end_all(Tracker *tracker, Thread *t);
