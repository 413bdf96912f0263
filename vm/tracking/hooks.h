// What the inline hooks of tracking.h call when there is something to note. Nothing else outside this folder calls
// these.
#pragma once

#include "vm/model/frame.h"
#include "vm/tracking/life.h"

// `value`, which is not shared, is being stored into an object that is.
void escape_into_shared(Thread *t, const Object *holder, uint64_t offset, Object *value);
// `caller` passes an object for the first time.
void escape_as_argument(Thread *t, Frame *caller, const Object *argument);
// For a callee with too many arguments for Code.passed_map.
void escape_as_arguments(Thread *t, Frame *caller, const Code *callee, const Value *arguments);

// Ends a call during which the clock has moved. `outcome` is what it returns or throws, or NULL.
void calls_leave(Thread *t, Frame *frame, Object *outcome, EscapeReason how);

uint32_t site_find(Thread *t, Frame *frame);

// The site of the innermost visible frame, from `frame` down.
static inline uint32_t site_of_frame(Thread *t, Frame *frame) {
    uint32_t cached = frame->code ? frame_point(frame)->site_id : 0;
    return cached ? cached : site_find(t, frame);
}
