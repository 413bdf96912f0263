// java.lang.Thread.
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/natives/threads/stacks.h"
#include "vm/options/options.h"
#include "vm/scheduler/scheduler.h"
#include "vm/threads/blocking.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/monitor.h"

// NULL if the receiver is not alive.
static Thread *receiver(const Thread *t, const NativeArgs *args) { return java_thread_of(t->vm, arg_object(args, 0)); }

static bool current_thread(Thread *t, const Value *args IGNORED, Value *result) {
    *result = value_ref(thread_current_object(t));
    return true;
}

static bool on_spin_wait(Thread *t, const Value *args IGNORED, Value *result IGNORED) {
    scheduler_note_spin(t);
    return true;
}

static Value is_alive(Thread *t, const NativeArgs *args) { return value_bool(receiver(t, args) != NULL); }

static Value start(Thread *t, const NativeArgs *args) {
    java_thread_start(t, arg_handle(args, 0));
    return value_none();
}

static Value yield(Thread *t, const NativeArgs *args IGNORED) {
    scheduler_yield(t);
    return value_none();
}

static Value sleep_millis(Thread *t, const NativeArgs *args) {
    if (arg_long(args, 0) < 0) {
        throw_new(t, CLASS_IllegalArgumentException, "timeout value is negative");
    } else {
        thread_sleep(t, millis_to_nanos(arg_long(args, 0)));
    }
    return value_none();
}

static Value sleep_nanos(Thread *t, const NativeArgs *args) {
    thread_sleep(t, arg_long(args, 0));
    return value_none();
}

// Java counts the ids of threads itself, in a long outside the heap. The main thread asks, and has the first.
static Value next_id_address(Thread *t, const NativeArgs *args IGNORED) {
    NativeMemory *memory = t->vm->natives->memory;
    const uint64_t address = native_memory_allocate(memory, sizeof(int64_t));
    int64_t *next = (int64_t *)native_memory_at(memory, address, sizeof *next, NATIVE_WRITE);
    *next = JDK_VALUE(const int64_t, t->vm, t->object, Thread_tid) + 1;
    native_memory_store(memory, address, sizeof *next);
    return value_long((int64_t)address);
}

static Value holds_lock(Thread *t, const NativeArgs *args) {
    if (!arg_object(args, 0)) return value_bool(throw_plain(t, CLASS_NullPointerException));
    return value_bool(monitor_is_held(t, arg_object(args, 0)));
}

static Value set_priority(Thread *t, const NativeArgs *args) {
    JDK_VALUE(int32_t, t->vm, java_thread_fields(t->vm, arg_object(args, 0)), Thread_priority) = arg_int(args, 1);
    return value_none();
}

static Value interrupt(Thread *t, const NativeArgs *args) {
    Thread *target = receiver(t, args);
    if (target) thread_interrupt(target);
    return value_none();
}

static Value stop(Thread *t, const NativeArgs *args) {
    Thread *target = receiver(t, args);
    if (!object_is_instance(t->vm, arg_object(args, 1), t->vm->jdk.classes[CLASS_Throwable])) {
        throw_plain(t, CLASS_NullPointerException);
    } else if (target) {
        thread_stop(t, target, arg_object(args, 1));
    } else {
        JDK_VALUE(uint8_t, t->vm, arg_object(args, 0), Thread_stillborn) = true;
    }
    return value_none();
}

static Value suspend(Thread *t, const NativeArgs *args) {
    Thread *target = receiver(t, args);
    if (target) thread_suspend(t, target);
    return value_none();
}

static Value resume(Thread *t, const NativeArgs *args) {
    Thread *target = receiver(t, args);
    if (target) thread_resume(target);
    return value_none();
}

static int32_t depth_limit(const Vm *vm) {
    const int64_t limit = vm->options->flags.MaxJavaStackTraceDepth;
    return limit ? (int32_t)limit : INT32_MAX;
}

static Value get_stack_trace(Thread *t, const NativeArgs *args) {
    const Thread *target = stacks_prepare(t) ? receiver(t, args) : NULL;
    return value_ref(
        target && (!target->is_virtual || target->carrier) ? stack_elements_of(t, target, depth_limit(t->vm)) : NULL);
}

static Value dump_threads(Thread *t, const NativeArgs *args) {
    const Vm *vm = t->vm;
    int32_t count = array_length(vm, arg_object(args, 0));
    if (!stacks_prepare(t)) return value_none();
    Class *result_class = class_array_of(t, jdk_array_class(t, CLASS_Element));
    Handle stacks = handle_new(t, result_class ? array_new(t, result_class, count) : NULL);
    for (int32_t i = 0; i < count && !thread_has_exception(t); i++) {
        const Object *thread = array_load_ref(vm, arg_object(args, 0), i);
        const Thread *target = thread ? java_thread_of(vm, thread) : NULL;
        if (target) element_store_made(t, stacks, i, stack_elements_of(t, target, depth_limit(vm)));
    }
    return value_ref(handle_get(stacks));
}

static const Native thread_natives[] = {
    NATIVE("registerNatives", "()V", native_nothing_to_do),
    INTRINSIC("currentThread", "()Ljava/lang/Thread;", current_thread),
    INTRINSIC_UNDER(RULE_FAIR_SPINNING, "onSpinWait", "()V", on_spin_wait),
    NATIVE("isAlive", "()Z", is_alive, .presence = IN_SOME_UPDATES),
    NATIVE("start0", "()V", start),
    NATIVE("yield", "()V", yield, .releases = IN_17),
    NATIVE("sleep", "(J)V", sleep_millis, .releases = IN_17),
    NATIVE("yield0", "()V", yield, .releases = SINCE_21),
    NATIVE("sleep0", "(J)V", sleep_nanos, .releases = IN_21),
    NATIVE("sleepNanos0", "(J)V", sleep_nanos, .releases = SINCE_25),
    NATIVE("getNextThreadIdOffset", "()J", next_id_address, .releases = SINCE_21),
    NATIVE("getStackTrace0", "()Ljava/lang/Object;", get_stack_trace, .releases = SINCE_21),
    NATIVE("holdsLock", "(Ljava/lang/Object;)Z", holds_lock),
    NATIVE("setPriority0", "(I)V", set_priority),
    NATIVE("setNativeName", "(Ljava/lang/String;)V", native_nothing_to_do), // there is no OS thread to name
    NATIVE("interrupt0", "()V", interrupt),
    NATIVE("clearInterruptEvent", "()V", native_nothing_to_do), // Windows only
    NATIVE("stop0", "(Ljava/lang/Object;)V", stop, .releases = IN_17),
    NATIVE("suspend0", "()V", suspend, .releases = IN_17),
    NATIVE("resume0", "()V", resume, .releases = IN_17),
    NATIVE("getThreads", "()[Ljava/lang/Thread;", threads_get_all),
    NATIVE("dumpThreads", "([Ljava/lang/Thread;)[[Ljava/lang/StackTraceElement;", dump_threads),
    {0},
};

const NativeClass thread_family[] = {
    NATIVE_CLASS("java/lang/Thread", thread_natives),
    {0},
};
