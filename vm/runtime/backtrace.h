// The calls that were in progress when a Throwable was made, kept in its `backtrace` and `depth` fields.
#pragma once

#include "vm/model/vm.h"

typedef struct {
    Method *method;
    uint16_t bci;
} BacktraceEntry;

// Leaves out hidden frames and the Throwable's own construction. If the heap is full the trace is empty. May collect.
void backtrace_fill(Thread *t, Handle throwable);
// `index` is below the Throwable's depth; 0 is the innermost call.
BacktraceEntry backtrace_entry(const Vm *vm, const Object *backtrace, int32_t index);
// Whether the innermost frame was a hidden one, so that entry 0 is not where the exception arose.
bool backtrace_top_is_hidden(const Vm *vm, const Object *throwable);

// Room for a trace, made ahead of need. NULL with an exception pending. May collect.
Object *backtrace_new(Thread *t, int32_t capacity);
// Fills as much of such a backtrace as fits, and gives it to the Throwable. Never collects.
void backtrace_fill_reserved(Thread *t, Object *throwable, Object *backtrace);
