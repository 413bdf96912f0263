// The memory methods of java.lang.Runtime.
#include "vm/heap/statistics.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/options/options.h"
#include "vm/scheduler/scheduler.h"
#include "vm/threads/blocking.h"

// The handler may need a lock that the caller holds, so the caller gives way only so often.
enum { TURNS_FOR_REFERENCE_HANDLER = 8 };

// On HotSpot the Reference Handler starts on another processor at once, and programs count on it being quick.
static Value runtime_gc(Thread *t, const NativeArgs *args) {
    (void)args;
    if (t->vm->options->flags.DisableExplicitGC) return value_none();
    heap_collect_full(t, "System.gc()");
    for (int turn = 0; turn < TURNS_FOR_REFERENCE_HANDLER; turn++) {
        if (heap_reference_handler_is_idle(t->vm) || thread_has_exception(t)) break;
        scheduler_yield(t);
    }
    return value_none();
}

static Value runtime_free_memory(Thread *t, const NativeArgs *args) {
    (void)args;
    PoolUsage usage = heap_usage(t->vm);
    return value_long(usage.committed - usage.used);
}

static Value runtime_total_memory(Thread *t, const NativeArgs *args) {
    (void)args;
    return value_long(heap_usage(t->vm).committed);
}

static Value runtime_max_memory(Thread *t, const NativeArgs *args) {
    (void)args;
    return value_long(heap_usage(t->vm).max);
}

// RMI's distributed collector asks for a full collection when the latest one is too long ago.
static Value gc_max_object_inspection_age(Thread *t, const NativeArgs *args) {
    (void)args;
    int64_t latest = heap_collector_statistics(t->vm, COLLECTOR_FULL)->start_nanos;
    return value_long((clock_uptime_nanos(t->vm) - latest) / 1000000);
}

static const Native runtime_natives[] = {
    NATIVE("gc", "()V", runtime_gc),
    NATIVE("freeMemory", "()J", runtime_free_memory),
    NATIVE("totalMemory", "()J", runtime_total_memory),
    NATIVE("maxMemory", "()J", runtime_max_memory),
    {0},
};

static const Native rmi_gc_natives[] = {
    NATIVE("maxObjectInspectionAge", "()J", gc_max_object_inspection_age),
    {0},
};

const NativeClass runtime_memory_family[] = {
    NATIVE_CLASS("java/lang/Runtime", runtime_natives),
    NATIVE_CLASS("sun/rmi/transport/GC", rmi_gc_natives),
    {0},
};
