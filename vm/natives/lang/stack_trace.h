// Making java.lang.StackTraceElement objects. Each function fails with an exception pending, and may collect. The
// caller keeps the methods' classes alive.
#pragma once

#include "vm/model/vm.h"
#include "vm/runtime/backtrace.h"

bool stack_trace_element_fill(Thread *t, Handle element, const Method *method, uint16_t bci);
Object *stack_trace_element_new(Thread *t, const Method *method, uint16_t bci);
