// What headers promise in words, as checks.
#pragma once

#include "support/fatal.h"
#include "vm/model/frame.h"
#include "vm/model/vm.h"

static inline Vm *still_region_begin(Vm *vm) {
    vm->still_depth++;
    return vm;
}

static inline void still_region_end(Vm *const *vm) { (*vm)->still_depth--; }

// Until the enclosing block is left, nothing may allocate on the Java heap, run Java code or switch threads.
#define STILL_REGION(vm) \
    Vm *const still_region __attribute__((cleanup(still_region_end), unused)) = still_region_begin(vm)

static inline bool thread_may_collect(const Thread *t) { return t == t->vm->current_thread && t->vm->still_depth == 0; }

// For a function that may collect, whether or not it will this time. The second is for hot paths.
#define MAY_COLLECT_MESSAGE \
    "%s may collect, but is called where that is not allowed, or for a thread that is not running"
#define ASSERT_MAY_COLLECT(t) ASSERT(thread_may_collect(t), MAY_COLLECT_MESSAGE, __func__)
#define CHECK_MAY_COLLECT(t) CHECK(thread_may_collect(t), MAY_COLLECT_MESSAGE, __func__)

// For the result of a function that "fails with an exception pending".
#define ASSERT_FAILS_BY_THROWING(t, succeeded) \
    ASSERT((succeeded) || (t)->exception, "%s has failed, and left no exception", __func__)

// Whether the frame's pc has been saved, at an instruction that has a reference map.
static inline bool frame_is_current(const Frame *frame) {
    const Code *code = frame->code;
    return !code ||
           (frame->pc >= code->cells && frame->pc < code->cells + code->cell_count && frame_point(frame)->has_map);
}

#define CHECK_FRAME_CURRENT(t) CHECK(frame_is_current((t)->stack.frame), "%s needs the top frame's pc", __func__)
