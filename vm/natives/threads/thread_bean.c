// What ThreadMXBean asks of the VM. A thread's CPU time is its ticks, all of it spent in user mode.
#include "support/containers.h"
#include "vm/heap/statistics.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/natives/threads/stacks.h"
#include "vm/natives/threads/thread_info.h"
#include "vm/scheduler/scheduler.h"
#include "vm/threads/blocking.h"
#include "vm/threads/deadlock.h"

static int32_t depth_limit(int32_t max_depth) { return max_depth < 0 ? INT32_MAX : max_depth; }

static Value get_thread_info(Thread *t, const NativeArgs *args) {
    ThreadInfoRequest request = {.max_depth = depth_limit(arg_int(args, 1))};
    thread_infos_fill(t, arg_handle(args, 2), arg_handle(args, 0), request);
    return value_none();
}

static Object *ids_of_live_threads(Thread *t) {
    Vm *vm = t->vm;
    Thread **alive = threads_alive(vm);
    Object *ids = array_new(t, vm->primitive_arrays[TYPE_LONG], (int32_t)arrlen(alive));
    for (size_t i = 0; ids && i < arrlenu(alive); i++) {
        ARRAY_ELEMENTS(int64_t, vm, ids)[i] = JDK_VALUE(const int64_t, vm, alive[i]->object, Thread_tid);
    }
    arrfree(alive);
    return ids;
}

// Threads can end while the others are described, and a dump of all has no place for null.
static Object *without_nulls(Thread *t, Handle infos) {
    int32_t length = array_length(t->vm, handle_get(infos)), kept = 0;
    for (int32_t i = 0; i < length; i++) {
        Object *info = array_load_ref(t->vm, handle_get(infos), i);
        if (info) array_store_ref(t, handle_get(infos), kept++, info);
    }
    if (kept == length) return handle_get(infos);
    Object *shorter = handle_get(jdk_array_new(t, CLASS_ThreadInfo, kept));
    if (shorter) array_copy_refs(t, handle_get(infos), 0, shorter, 0, kept);
    return shorter;
}

static Value dump_threads(Thread *t, const NativeArgs *args) {
    ThreadInfoRequest request = {depth_limit(arg_int(args, 3)), arg_bool(args, 1), arg_bool(args, 2)};
    Handle ids = arg_object(args, 0) ? arg_handle(args, 0) : handle_new(t, ids_of_live_threads(t));
    if (thread_has_exception(t)) return value_none();
    Handle infos = jdk_array_new(t, CLASS_ThreadInfo, array_length(t->vm, handle_get(ids)));
    if (thread_has_exception(t) || !thread_infos_fill(t, infos, ids, request)) return value_none();
    return value_ref(arg_object(args, 0) ? handle_get(infos) : without_nulls(t, infos));
}

static Value find_cycles(Thread *t, CycleScope scope) {
    Thread **members = deadlock_find_cycles(t->vm, scope);
    Object *array = members ? thread_array_of(t, members) : NULL;
    arrfree(members);
    return value_ref(array);
}

static Value find_monitor_cycles(Thread *t, const NativeArgs *args IGNORED) {
    return find_cycles(t, CYCLES_OF_MONITORS);
}
static Value find_lock_cycles(Thread *t, const NativeArgs *args IGNORED) { return find_cycles(t, CYCLES_OF_LOCKS); }

// ---- Figures for each thread

typedef int64_t ThreadFigure(const Thread *target);

static int64_t cpu_nanos(const Thread *target) { return (int64_t)thread_usage(target).ticks * NANOS_PER_TICK; }
static int64_t allocated_bytes(const Thread *target) { return (int64_t)heap_thread_allocated_bytes(target); }

// Id 0 stands for the running thread.
static int64_t figure_of(const Thread *t, int64_t id, ThreadFigure *figure) {
    const Thread *target = id == 0 ? t : thread_with_java_id(t->vm, id);
    return target ? figure(target) : -1;
}

static Value fill_figures(const Thread *t, const NativeArgs *args, ThreadFigure *figure) {
    const int64_t *ids = ARRAY_ELEMENTS(const int64_t, t->vm, arg_object(args, 0));
    int64_t *figures = ARRAY_ELEMENTS(int64_t, t->vm, arg_object(args, 1));
    for (int32_t i = 0; i < array_length(t->vm, arg_object(args, 1)); i++) figures[i] = figure_of(t, ids[i], figure);
    return value_none();
}

static Value get_cpu_time(Thread *t, const NativeArgs *args) {
    return value_long(figure_of(t, arg_long(args, 0), cpu_nanos));
}
static Value get_cpu_times(Thread *t, const NativeArgs *args) { return fill_figures(t, args, cpu_nanos); }

static Value get_allocation(Thread *t, const NativeArgs *args) {
    return value_long(figure_of(t, arg_long(args, 0), allocated_bytes));
}
static Value get_allocations(Thread *t, const NativeArgs *args) { return fill_figures(t, args, allocated_bytes); }

static Value get_total_allocation(Thread *t, const NativeArgs *args IGNORED) {
    Thread *const *threads = t->vm->threads;
    int64_t total = (int64_t)heap_ended_threads_bytes(t->vm);
    for (size_t i = 0; i < arrlenu(threads); i++) total += allocated_bytes(threads[i]);
    return value_long(total);
}

// Id 0 stands for all threads.
static Value reset_contention_times(Thread *t, const NativeArgs *args) {
    Thread *const *threads = t->vm->threads;
    const Thread *only = thread_with_java_id(t->vm, arg_long(args, 0));
    for (size_t i = 0; i < arrlenu(threads); i++) {
        if (arg_long(args, 0) == 0 || threads[i] == only) thread_reset_delay_times(threads[i]);
    }
    return value_none();
}

// ---- Counts and switches

static Value reset_peak(Thread *t, const NativeArgs *args IGNORED) {
    scheduler_reset_peak(t->vm);
    return value_none();
}

static Value set_times_contention(Thread *t, const NativeArgs *args) {
    t->vm->natives->times_contention = arg_bool(args, 0);
    return value_none();
}

static Value times_contention(Thread *t, const NativeArgs *args IGNORED) {
    return value_bool(t->vm->natives->times_contention);
}
static Value started_count(Thread *t, const NativeArgs *args IGNORED) {
    return value_long(scheduler_thread_counts(t->vm).started);
}
static Value live_count(Thread *t, const NativeArgs *args IGNORED) {
    return value_int(scheduler_thread_counts(t->vm).live);
}
static Value peak_count(Thread *t, const NativeArgs *args IGNORED) {
    return value_int(scheduler_thread_counts(t->vm).peak);
}
static Value daemon_count(Thread *t, const NativeArgs *args IGNORED) {
    return value_int(scheduler_thread_counts(t->vm).daemons);
}

static const Native thread_impl_natives[] = {
    NATIVE("getThreads", "()[Ljava/lang/Thread;", threads_get_all),
    NATIVE("getThreadInfo1", "([JI[Ljava/lang/management/ThreadInfo;)V", get_thread_info),
    NATIVE("dumpThreads0", "([JZZI)[Ljava/lang/management/ThreadInfo;", dump_threads),
    NATIVE("findMonitorDeadlockedThreads0", "()[Ljava/lang/Thread;", find_monitor_cycles),
    NATIVE("findDeadlockedThreads0", "()[Ljava/lang/Thread;", find_lock_cycles),
    NATIVE("getThreadTotalCpuTime0", "(J)J", get_cpu_time),
    NATIVE("getThreadTotalCpuTime1", "([J[J)V", get_cpu_times),
    NATIVE("getThreadUserCpuTime0", "(J)J", get_cpu_time),
    NATIVE("getThreadUserCpuTime1", "([J[J)V", get_cpu_times),
    NATIVE("getThreadAllocatedMemory0", "(J)J", get_allocation),
    NATIVE("getThreadAllocatedMemory1", "([J[J)V", get_allocations),
    NATIVE("getTotalThreadAllocatedMemory", "()J", get_total_allocation, .presence = IN_SOME_UPDATES),
    // Both are always measured, and ThreadImpl itself hides them while they are switched off.
    NATIVE("setThreadCpuTimeEnabled0", "(Z)V", native_nothing_to_do),
    NATIVE("setThreadAllocatedMemoryEnabled0", "(Z)V", native_nothing_to_do),
    NATIVE("setThreadContentionMonitoringEnabled0", "(Z)V", set_times_contention),
    NATIVE("resetContentionTimes0", "(J)V", reset_contention_times),
    NATIVE("resetPeakThreadCount0", "()V", reset_peak),
    {0},
};

static const Native management_natives[] = {
    NATIVE("isThreadCpuTimeEnabled", "()Z", native_true),
    NATIVE("isThreadAllocatedMemoryEnabled", "()Z", native_true),
    NATIVE("isThreadContentionMonitoringEnabled", "()Z", times_contention),
    NATIVE("getTotalThreadCount", "()J", started_count),
    NATIVE("getLiveThreadCount", "()I", live_count),
    NATIVE("getPeakThreadCount", "()I", peak_count),
    NATIVE("getDaemonThreadCount", "()I", daemon_count),
    {0},
};

const NativeClass thread_bean_family[] = {
    NATIVE_CLASS("sun/management/ThreadImpl", thread_impl_natives),
    NATIVE_CLASS("sun/management/VMManagementImpl", management_natives),
    {0},
};
