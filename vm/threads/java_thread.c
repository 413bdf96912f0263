#include "vm/threads/java_thread.h"

#include "support/printable.h"
#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/options/options.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/strings.h"
#include "vm/threads/monitor_state.h"
#include "vm/threads/state.h"
#include "vm/threads/thread_dump.h"

enum {
    NORM_PRIORITY = 5,
    SERVICE_PRIORITY = 9,
    LEAST_STACK_SIZE = 136 << 10, // what HotSpot raises a Thread's smaller request to
};

void java_threads_create(Vm *vm) {
    vm->java_threads = NEW(JavaThreads);
    monitors_create(vm);
}

void java_threads_free(Vm *vm) {
    monitors_free(vm);
    arrfree(vm->java_threads->virtual.young_ids);
    arrfree(vm->java_threads->virtual.moved);
    free(vm->java_threads);
}

static void seed_hashes(Thread *t) { t->java->hashes = random_seeded(t->id); }

void java_thread_state_create(Thread *t) {
    t->java = NEW(JavaThread);
    seed_hashes(t);
}

Thread *java_thread_of(const Vm *vm, const Object *thread) {
    return thread_by_id(vm, JDK_VALUE(const uint64_t, vm, thread, Thread_eetop));
}

static void mark_alive(Thread *t) {
    JDK_VALUE(int64_t, t->vm, t->object, Thread_eetop) = t->id;
    thread_set_status(t, STATUS_RUNNABLE);
}

static void report_uncaught(Thread *t) {
    HANDLE_SCOPE(t);
    Handle exception = handle_new(t, exception_take(t));
    if (t->vm->probes.at_uncaught) t->vm->probes.at_uncaught(t, handle_get(exception));
    CALL_JDK(t, Thread_dispatchUncaughtException, pass_ref((Handle){&t->object}), pass_ref(exception));
    if (!thread_has_exception(t)) return;
    OWNED_TEXT second = class_java_name(object_class(t->vm, exception_take(t)));
    OWNED_TEXT name = thread_dump_name(t);
    OWNED_TEXT shown = text_printable(second);
    fprintf(stderr, "\nException: %s thrown from the UncaughtExceptionHandler in thread \"%s\"\n", shown, name);
}

// Ends the thread as Java sees it, and releases those that join it.
static void terminate(Thread *t) {
    if (thread_has_exception(t)) report_uncaught(t);
    CALL_JDK(t, Thread_exit, pass_ref((Handle){&t->object}));
    if (thread_has_exception(t)) exception_take(t);
    if (t->vm->probes.at_thread_end) t->vm->probes.at_thread_end(t);
    while (t->stack.lock_count > 0) monitor_exit(t, t->stack.locks[t->stack.lock_count - 1].object); // JNI's
    monitor_enter(t, t->object);
    thread_set_status(t, STATUS_TERMINATED);
    JDK_VALUE(int64_t, t->vm, t->object, Thread_eetop) = 0;
    monitor_notify(t, t->object, true);
    monitor_exit(t, t->object);
    if (thread_throw_if_stopped(t)) exception_take(t);
}

static void run_java_thread(Thread *t) {
    if (t->vm->probes.at_thread_start) t->vm->probes.at_thread_start(t);
    bool stopped_before_start =
        JDK_HAS(t->vm, Thread_stillborn) && JDK_VALUE(const uint8_t, t->vm, t->object, Thread_stillborn);
    if (!stopped_before_start) CALL_JDK(t, Thread_run, pass_ref((Handle){&t->object}));
    terminate(t);
}

static Thread *spawn(Thread *t, Handle thread, bool is_daemon, size_t stack_size, ThreadBody *body) {
    Thread *started = thread_spawn(t->vm, handle_get(thread), is_daemon, stack_size, body);
    if (started) {
        mark_alive(started);
    } else {
        throw_new(t, CLASS_OutOfMemoryError,
                  "unable to create native thread: possibly out of memory or process/resource limits reached");
    }
    return started;
}

static Thread *start(Thread *t, Handle thread, ThreadBody *body) {
    Vm *vm = t->vm;
    const Object *fields = java_thread_fields(vm, handle_get(thread));
    int64_t asked = JDK_VALUE(const int64_t, vm, fields, Thread_stackSize);
    size_t size = asked <= 0 ? vm->options->stack_size : asked < LEAST_STACK_SIZE ? LEAST_STACK_SIZE : (size_t)asked;
    return spawn(t, thread, JDK_VALUE(const uint8_t, vm, fields, Thread_daemon), size, body);
}

bool java_thread_start(Thread *t, Handle thread) {
    if (java_thread_of(t->vm, handle_get(thread))) return throw_plain(t, CLASS_IllegalThreadStateException);
    return start(t, thread, run_java_thread) != NULL;
}

// Since Java 21 a group asks the VM for its threads.
static void add_to_group(Thread *t, Handle group, Handle thread) {
    if (jdk_has_method(t->vm, METHOD_ThreadGroup_add)) CALL_JDK(t, ThreadGroup_add, pass_ref(group), pass_ref(thread));
}

Thread *java_thread_start_service(Thread *t, const char *name, ThreadBody *body) {
    HANDLE_SCOPE(t);
    Vm *vm = t->vm;
    Handle group = vm->java_threads->system_group;
    Handle text = handle_new(t, string_new(t, name));
    if (thread_has_exception(t)) return NULL;
    Handle thread = handle_new(t, CONSTRUCT_JDK(t, Thread_init, pass_ref(group), pass_ref(text)));
    if (thread_has_exception(t)) return NULL;
    Object *fields = java_thread_fields(vm, handle_get(thread));
    JDK_VALUE(uint8_t, vm, fields, Thread_daemon) = true;
    JDK_VALUE(int32_t, vm, fields, Thread_priority) = SERVICE_PRIORITY;
    add_to_group(t, group, thread);
    return thread_has_exception(t) ? NULL : start(t, thread, body);
}

// Thread's constructor asks for the current thread, so the object of one that attaches has to be that before it is
// constructed. Makes two handles, for the name and the result. False with an exception pending.
static bool make_unconstructed(Thread *t, const char *name, Handle *text, Handle *thread) {
    Vm *vm = t->vm;
    Class *thread_class = jdk_class(t, CLASS_Thread);
    if (!thread_class) return false;
    *text = handle_new(t, string_new(t, name));
    if (thread_has_exception(t)) return false;
    *thread = handle_new(t, object_new(t, thread_class));
    if (thread_has_exception(t)) return false;
    if (!JDK_HAS(vm, Thread_holder)) JDK_VALUE(int32_t, vm, handle_get(*thread), Thread_priority) = NORM_PRIORITY;
    JDK_STORE_REF(t, handle_get(*thread), Thread_name, handle_get(*text));
    return true;
}

Thread *java_thread_start_unconstructed(Thread *t, const char *name, bool is_daemon, ThreadBody *body) {
    HANDLE_SCOPE(t);
    Handle text, thread;
    if (!make_unconstructed(t, name, &text, &thread)) return NULL;
    return spawn(t, thread, is_daemon, t->vm->options->stack_size, body);
}

bool java_thread_construct_self(Thread *t, Handle group, bool keeps_name) {
    HANDLE_SCOPE(t);
    Vm *vm = t->vm;
    const Handle self = {&t->object};
    if (!handle_get(group)) group = vm->java_threads->main_group;
    if (keeps_name) {
        Handle name = handle_new(t, JDK_REF(vm, t->object, Thread_name));
        CALL_JDK(t, Thread_init, pass_ref(self), pass_ref(group), pass_ref(name));
    } else {
        CALL_JDK(t, Thread_init_unnamed, pass_ref(self), pass_ref(group), pass_null());
    }
    if (thread_has_exception(t)) return false;
    JDK_VALUE(uint8_t, vm, java_thread_fields(vm, t->object), Thread_daemon) = t->is_daemon;
    thread_set_status(t, STATUS_RUNNABLE);
    add_to_group(t, group, self);
    return !thread_has_exception(t);
}

void java_thread_end_self(Thread *t, bool is_constructed) {
    if (is_constructed) {
        terminate(t);
    } else {
        exception_take(t);
        JDK_VALUE(int64_t, t->vm, t->object, Thread_eetop) = 0;
    }
}

// Gives the running thread a new object in the main group.
static bool attach(Thread *t, const char *name) {
    HANDLE_SCOPE(t);
    Vm *vm = t->vm;
    Handle text, thread;
    if (!make_unconstructed(t, name, &text, &thread)) return false;
    if (t->object) {
        thread_reincarnate(t, handle_get(thread));
        seed_hashes(t);
    } else {
        t->object = handle_get(thread);
        if (vm->tracker) track_root(t, NULL, t->object);
    }
    mark_alive(t);
    CALL_JDK(t, Thread_init, pass_ref(thread), pass_ref(vm->java_threads->main_group), pass_ref(text));
    thread_set_status(t, STATUS_RUNNABLE);
    return !thread_has_exception(t);
}

static Object *main_group_new(Thread *t, Handle name) {
    const Argument parent = pass_ref(t->vm->java_threads->system_group);
    return jdk_has_method(t->vm, METHOD_ThreadGroup_init_child)
               ? CONSTRUCT_JDK(t, ThreadGroup_init_child, pass_null(), parent, pass_ref(name))
               : CONSTRUCT_JDK(t, ThreadGroup_init_named, parent, pass_ref(name));
}

bool java_thread_attach_main(Thread *t) {
    HANDLE_SCOPE(t);
    JavaThreads *threads = t->vm->java_threads;
    threads->system_group = root_new(t, CONSTRUCT_JDK(t, ThreadGroup_init_system));
    if (thread_has_exception(t)) return false;
    Handle name = handle_new(t, string_new(t, "main"));
    if (thread_has_exception(t)) return false;
    threads->main_group = root_new(t, main_group_new(t, name));
    return !thread_has_exception(t) && attach(t, "main");
}

void java_thread_finish_main(Thread *t) {
    const JavaThreads *threads = t->vm->java_threads;
    terminate(t);
    if (attach(t, "DestroyJavaVM")) add_to_group(t, threads->main_group, (Handle){&t->object});
    if (thread_has_exception(t)) exception_take(t); // the heap is full; the other threads still get to finish
    scheduler_await_daemons_only(t);
}
