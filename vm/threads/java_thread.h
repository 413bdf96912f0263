// The life of java.lang.Thread objects. Unless it says otherwise, each of these runs Java code.
#pragma once

#include "vm/model/object.h"
#include "vm/scheduler/scheduler.h"

// Set and free vm->java_threads and vm->monitors. These three run no Java code.
void java_threads_create(Vm *vm);
void java_threads_free(Vm *vm);
// Sets t->java, which is one block, for a thread that has its id.
void java_thread_state_create(Thread *t);

// Makes the system and main thread groups, and the main thread's object. False with an exception pending.
bool java_thread_attach_main(Thread *t);
// After `main` has returned or thrown: reports a pending exception as uncaught, ends the thread as Java sees it, and
// waits until only daemon threads are left. `t` can then run Java code again, as the thread "DestroyJavaVM".
void java_thread_finish_main(Thread *t);

// Thread.start0. False with OutOfMemoryError pending. Never switches threads.
bool java_thread_start(Thread *t, Handle thread);
// Starts a daemon of the system group that runs `body`, which never returns. NULL with an exception pending.
Thread *java_thread_start_service(Thread *t, const char *name, ThreadBody *body);

// For a thread of C's that attaches. The first starts one with an object that is not constructed yet, or returns NULL
// with an exception pending. Its `body` calls the second, which fails likewise, and in the end the third.
Thread *java_thread_start_unconstructed(Thread *t, const char *name, bool is_daemon, ThreadBody *body);
// `group` holds NULL for the main one. A thread that is not to keep its name gets the usual "Thread-N".
bool java_thread_construct_self(Thread *t, Handle group, bool keeps_name);
// Reports a pending exception as uncaught, and ends the thread as Java sees it.
void java_thread_end_self(Thread *t, bool is_constructed);

// What has the priority, the status and the like of a java.lang.Thread: itself, or since Java 21 its `holder`. NULL for
// NULL, and for one whose constructor has not run.
static inline Object *java_thread_fields(const Vm *vm, Object *thread) {
    return thread && JDK_HAS(vm, Thread_holder) ? JDK_REF(vm, thread, Thread_holder) : thread;
}

// The thread of a java.lang.Thread, or NULL if that is not alive. Runs no Java code.
Thread *java_thread_of(const Vm *vm, const Object *thread);
