// Threads and their stacks as Java objects. Each function fails with an exception pending, and may collect.
#pragma once

#include "vm/model/frame.h"
#include "vm/model/vm.h"

// Call this first. It may switch threads, so that the others need not, and what they read stands still.
bool stacks_prepare(Thread *t);

// A StackTraceElement[] of the target's innermost visible calls.
Object *stack_elements_of(Thread *t, const Thread *target, int32_t max_depth);
// The index, in such an array, of the method that `frame` runs; -1 if it is not there.
int32_t stack_depth_of(const Thread *target, const Frame *frame, int32_t max_depth);

// A Thread[] with the objects of a growable array of threads.
Object *thread_array_of(Thread *t, Thread *const *threads);
// The threads that are alive for Java, in order of start, as a growable array that the caller frees. Never collects.
Thread **threads_alive(const Vm *vm);
// The native getThreads, which two classes have.
Value threads_get_all(Thread *t, const NativeArgs *args);
