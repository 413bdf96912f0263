// Threads, their stacks and their locks, described. Nothing here changes the run: it assigns no identity hash, and
// never collects or switches threads. The program's own text is printed with control characters escaped.
#pragma once

#include "vm/model/frame.h"
#include "vm/model/vm.h"

#include <stdio.h>

typedef struct {
    Object *object;
    const Frame *frame;
} HeldMonitor;

// The monitors that it holds, innermost first, as a growable array that the caller frees.
HeldMonitor *thread_held_monitors(const Thread *t);

// The innermost call that is not the JDK's; its method is NULL if there is none.
StackWalk thread_dump_program_frame(const Thread *t);

// False for the JDK's daemons, which always wait, and for the thread that waits to shut the VM down.
bool thread_dump_concerns_program(const Thread *t);

// The caller frees each of these three, which are safe to print.
char *thread_dump_name(const Thread *t);
// "a.B.run(B.java:12)"
char *thread_dump_place(const Method *method, uint32_t bci);
// "a.B#1234", with its id in the trace; without one, "a.B@0x1f40", with its offset in the heap now.
char *thread_dump_object(const Vm *vm, const Object *object);

// "\"main\" waits to lock a.B#12, held by \"worker\"", safe to print. The caller frees it.
char *thread_dump_summary(const Thread *t);

// Its state, and its stack with the locks of each frame.
void thread_dump_stack(const Thread *t, FILE *out);
// Every thread's, in order of start.
void thread_dump_all(const Vm *vm, FILE *out);
// For each of a growable array of threads, a line on what it waits for and who has that; then their stacks.
void thread_dump_group(Thread *const *threads, FILE *out);
// The program's threads as a group. With `culprits`, those are the group, and only the stacks of the rest follow.
void thread_dump_program(const Vm *vm, Thread *const *culprits, FILE *out);
