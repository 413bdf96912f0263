// The beans for the runtime, class loading and the operating system. They describe the machine that Java sees, whose
// time is virtual and whose only process is this one.
#include "vm/heap/log.h"
#include "vm/heap/statistics.h"
#include "vm/host/descriptors.h"
#include "vm/host/platform.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/options/options.h"
#include "vm/scheduler/scheduler.h"

#include <sys/param.h>

static Value management_version(Thread *t, const NativeArgs *args IGNORED) { return value_ref(string_new(t, "3.0")); }

static Value declare_support(Thread *t, const NativeArgs *args) {
    static const JdkField supported[] = {
        FIELD_Management_threadContentionMonitoringSupport,
        FIELD_Management_currentThreadCpuTimeSupport,
        FIELD_Management_otherThreadCpuTimeSupport,
        FIELD_Management_objectMonitorUsageSupport,
        FIELD_Management_synchronizerUsageSupport,
        FIELD_Management_threadAllocatedMemorySupport,
        FIELD_Management_gcNotificationSupport,
    };
    for (size_t i = 0; i < COUNT_OF(supported); i++) {
        OBJECT_FIELD(uint8_t, args->method->owner->mirror, t->vm->jdk.offsets[supported[i]]) = true;
    }
    return value_none();
}

static Value process_id(Thread *t, const NativeArgs *args IGNORED) { return value_int(host_process_id(t->vm->host)); }
static Value start_time(Thread *t, const NativeArgs *args IGNORED) { return value_long(t->vm->options->start_time_ms); }

static Value uptime(Thread *t, const NativeArgs *args IGNORED) {
    clock_update(t->vm);
    return value_long(clock_uptime_nanos(t->vm) / NANOS_PER_MILLI);
}

static Value total_class_count(Thread *t, const NativeArgs *args IGNORED) {
    const Vm *vm = t->vm;
    int64_t count = (int64_t)heap_unloaded_class_count(vm);
    for (uint32_t id = 1; id < vm->class_count; id++) count += vm->classes[id] && vm->classes[id]->file;
    return value_long(count);
}

static Value unloaded_class_count(Thread *t, const NativeArgs *args IGNORED) {
    return value_long((int64_t)heap_unloaded_class_count(t->vm));
}

static Value is_class_verbose(Thread *t, const NativeArgs *args IGNORED) {
    return value_bool(log_is_verbose(t->vm, LOG_CLASS_LOAD));
}

static Value set_class_verbose(Thread *t, const NativeArgs *args) {
    log_set_verbose(t->vm, LOG_CLASS_LOAD, arg_bool(args, 0));
    log_set_verbose(t->vm, LOG_CLASS_UNLOAD, arg_bool(args, 0));
    return value_none();
}

static Value is_gc_verbose(Thread *t, const NativeArgs *args IGNORED) {
    return value_bool(log_is_verbose(t->vm, LOG_GC));
}

static Value set_gc_verbose(Thread *t, const NativeArgs *args) {
    log_set_verbose(t->vm, LOG_GC, arg_bool(args, 1));
    return value_none();
}

static int64_t committed_bytes(const Vm *vm) {
    return heap_usage(vm).committed + heap_pool_usage(vm, POOL_METASPACE).committed +
           (int64_t)vm->natives->memory->arena_size;
}

static Value committed_memory(Thread *t, const NativeArgs *args IGNORED) { return value_long(committed_bytes(t->vm)); }
static Value total_memory(Thread *t, const NativeArgs *args IGNORED) {
    return value_long(t->vm->options->flags.MaxRAM);
}

static Value free_memory(Thread *t, const NativeArgs *args IGNORED) {
    return value_long(MAX(t->vm->options->flags.MaxRAM - committed_bytes(t->vm), 0));
}

static Value descriptor_limit(Thread *t, const NativeArgs *args IGNORED) {
    return value_long(host_number(t->vm->host, HOST_DESCRIPTOR_LIMIT));
}

static Value open_descriptors(Thread *t, const NativeArgs *args IGNORED) {
    return value_long(host_open_descriptor_count(t->vm->host));
}

static int64_t busy_nanos(const Vm *vm) { return (int64_t)clock_ticks(vm) * NANOS_PER_TICK; }

static Value cpu_time(Thread *t, const NativeArgs *args IGNORED) { return value_long(busy_nanos(t->vm)); }

// Since the start. One processor at most is ever busy.
static Value cpu_load(Thread *t, const NativeArgs *args IGNORED) {
    const double available = (double)clock_uptime_nanos(t->vm) * (double)t->vm->options->flags.ActiveProcessorCount;
    return value_double((double)busy_nanos(t->vm) / available);
}

static Value no_load_average(Thread *t IGNORED, const NativeArgs *args IGNORED) { return value_int(-1); }

static const Native management_natives[] = {
    NATIVE("getVersion0", "()Ljava/lang/String;", management_version),
    NATIVE("initOptionalSupportFields", "()V", declare_support),
    NATIVE("getProcessId", "()I", process_id),
    NATIVE("getStartupTime", "()J", start_time),
    NATIVE("getUptime0", "()J", uptime),
    NATIVE("getTotalClassCount", "()J", total_class_count),
    NATIVE("getUnloadedClassCount", "()J", unloaded_class_count),
    NATIVE("getVerboseClass", "()Z", is_class_verbose),
    NATIVE("getVerboseGC", "()Z", is_gc_verbose),
    {0},
};

static const Native system_natives[] = {
    NATIVE("initialize0", "()V", native_nothing_to_do),
    NATIVE("getCommittedVirtualMemorySize0", "()J", committed_memory),
    NATIVE("getTotalMemorySize0", "()J", total_memory),
    NATIVE("getFreeMemorySize0", "()J", free_memory),
    NATIVE("getTotalSwapSpaceSize0", "()J", native_zero),
    NATIVE("getFreeSwapSpaceSize0", "()J", native_zero),
    NATIVE("getMaxFileDescriptorCount0", "()J", descriptor_limit),
    NATIVE("getOpenFileDescriptorCount0", "()J", open_descriptors),
    NATIVE("getProcessCpuTime0", "()J", cpu_time),
    NATIVE("getProcessCpuLoad0", "()D", cpu_load),
    NATIVE("getCpuLoad0", "()D", cpu_load),
    {0},
};

static const Native class_loading_natives[] = {NATIVE("setVerboseClass", "(Z)V", set_class_verbose), {0}};
static const Native memory_natives[] = {NATIVE("setVerboseGC", "(Z)V", set_gc_verbose), {0}};
static const Native container_natives[] = {NATIVE("isUseContainerSupport", "()Z", native_false), {0}};
static const Native unsafe_natives[] = {NATIVE("getLoadAverage0", "([DI)I", no_load_average), {0}};

const NativeClass runtime_beans_family[] = {
    NATIVE_CLASS("sun/management/VMManagementImpl", management_natives),
    NATIVE_CLASS("sun/management/ClassLoadingImpl", class_loading_natives),
    NATIVE_CLASS("sun/management/MemoryImpl", memory_natives),
    NATIVE_CLASS("com/sun/management/internal/OperatingSystemImpl", system_natives),
    NATIVE_CLASS("jdk/internal/platform/CgroupMetrics", container_natives),
    NATIVE_CLASS("jdk/internal/misc/Unsafe", unsafe_natives),
    {0},
};
