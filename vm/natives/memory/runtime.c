// The memory methods of java.lang.Runtime.
#include "vm/heap/statistics.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/options/options.h"
#include "vm/threads/scheduler.h"

static Value runtime_gc(Thread *t, const NativeArgs *args) {
    (void)args;
    if (!t->vm->options->flags.DisableExplicitGC) heap_collect_full(t, "System.gc()");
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
    {"java/lang/Runtime", runtime_natives},
    {"sun/rmi/transport/GC", rmi_gc_natives},
    {0},
};
