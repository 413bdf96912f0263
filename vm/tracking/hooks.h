// What the inline hooks of tracking.h call when there is something to note. Nothing else outside this folder calls
// these.
#pragma once

#include "vm/model/frame.h"
#include "vm/tracking/life.h"

typedef struct ClassTracking {
    uint64_t load_tick;
    uint64_t source; // a hash of where it was loaded from, or 0
    bool is_own;     // it is the user's
    bool has_edges;  // an instance can keep another object alive
    uint8_t role;    // as in census/roles.h; 0 until known
} ClassTracking;

typedef struct CodeTracking {
    uint64_t passed_map; // the slots whose references count as passed; all ones if some lie past the first 63
    bool is_visible;     // it is neither native nor hidden
    bool is_ordinary;    // one word of map holds all that a frame keeps alive
    uint32_t sites[];    // by cell; 0 until known
} CodeTracking;

typedef struct {
    Frame *callee;
    uint32_t callers_node;
} FrameTracking;
_Static_assert(sizeof(FrameTracking) <= sizeof(((Frame *)0)->tracking), "it must fit in the Frame");

static inline FrameTracking *frame_tracking(const Frame *frame) { return (FrameTracking *)frame->tracking; }
static inline uint32_t *frame_site(const Frame *frame) {
    return &frame->code->tracking->sites[frame->pc - frame->code->cells];
}

// `value`, which is not shared, is being stored into an object that is.
void sharing_into_shared(Thread *t, const Object *holder, uint64_t offset, Object *value);
// `caller` passes an object for the first time.
void sharing_as_argument(Thread *t, Frame *caller, const Object *argument);
// For a callee with too many arguments for CodeTracking.passed_map.
void sharing_as_arguments(Thread *t, Frame *caller, const Code *callee, const Value *arguments);

// Ends a call during which the clock has moved. `outcome` is what it returns or throws, or NULL.
void calls_leave(Thread *t, Frame *frame, Object *outcome, EscapeReason how);

uint32_t site_find(Thread *t, Frame *frame);

// The site of the innermost visible frame, from `frame` down.
static inline uint32_t site_of_frame(Thread *t, Frame *frame) {
    uint32_t cached = frame->code ? *frame_site(frame) : 0;
    return cached ? cached : site_find(t, frame);
}
