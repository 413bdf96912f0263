#include "vm/natives/management/memory_beans.h"

#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/options/options.h"
#include "vm/runtime/boxes.h"
#include "vm/scheduler/scheduler.h"

// In the order that HotSpot lists them.
static const MemoryPool pool_order[BEAN_POOL_COUNT] = {POOL_METASPACE, POOL_OLD,         POOL_EDEN,
                                                       POOL_SURVIVOR,  POOL_CLASS_SPACE, POOL_CODE_CACHE};
static const int32_t manager_order[MANAGER_COUNT] = {MANAGER_CODE_CACHE, MANAGER_METASPACE, COLLECTOR_YOUNG,
                                                     COLLECTOR_FULL};
static const PoolUsage empty_pool = {.max = -1};
enum { EVERY = -1, NO_THRESHOLD = -1 };

static bool pool_exists(const Vm *vm, MemoryPool pool) {
    return pool != POOL_CLASS_SPACE || vm->options->flags.UseCompressedClassPointers;
}

static bool manages(int32_t manager, MemoryPool pool) {
    if (manager == MANAGER_CODE_CACHE) return pool == POOL_CODE_CACHE;
    if (manager == MANAGER_METASPACE) return pool == POOL_METASPACE || pool == POOL_CLASS_SPACE;
    return collector_manages((CollectorKind)manager, pool);
}

static int32_t index_among(const Handle *beans, int32_t count, const Object *bean) {
    for (int32_t i = 0; i < count; i++) {
        if (beans[i].slot && handle_get(beans[i]) == bean) return i;
    }
    return 0; // only deep reflection can make another
}

MemoryPool pool_of_bean(const Vm *vm, const Object *bean) {
    return (MemoryPool)index_among(vm->natives->beans.pools, BEAN_POOL_COUNT, bean);
}

CollectorKind collector_of_bean(const Vm *vm, const Object *bean) {
    return (CollectorKind)index_among(vm->natives->beans.managers, COLLECTOR_COUNT, bean);
}

// Another thread may have made the same bean meanwhile; the first one counts.
static Object *keep_bean(Thread *t, Handle *root, Object *made) {
    if (!made) return NULL;
    if (!root->slot) *root = root_new(t, made);
    return handle_get(*root);
}

static Object *pool_bean(Thread *t, MemoryPool pool) {
    Handle *root = &t->vm->natives->beans.pools[pool];
    if (root->slot) return handle_get(*root);
    Handle name = handle_new(t, string_new(t, pool == POOL_CODE_CACHE ? "CodeCache" : memory_pool_name(pool)));
    if (thread_has_exception(t)) return NULL;
    const bool is_heap = memory_pool_is_heap(pool), is_young = collector_manages(COLLECTOR_YOUNG, pool);
    return keep_bean(t, root,
                     CONSTRUCT_JDK(t, PoolBean_new, pass_ref(name), pass_int(is_heap),
                                   pass_long(is_young ? NO_THRESHOLD : 0), pass_long(is_heap ? 0 : NO_THRESHOLD)));
}

static const char *manager_name(int32_t manager) {
    if (manager < COLLECTOR_COUNT) return collector_name((CollectorKind)manager);
    return manager == MANAGER_METASPACE ? "Metaspace Manager" : "CodeCacheManager";
}

// Without the module jdk.management, a collector has only the standard interface.
static JdkMethod manager_constructor(Thread *t, int32_t manager) {
    if (manager >= COLLECTOR_COUNT) return METHOD_ManagerBean_new;
    if (jdk_class(t, CLASS_CollectorExtBean)) return METHOD_CollectorExtBean_new;
    if (!exception_is(t, CLASS_VirtualMachineError)) exception_take(t);
    return METHOD_CollectorBean_new;
}

static Object *manager_bean(Thread *t, int32_t manager) {
    Handle *root = &t->vm->natives->beans.managers[manager];
    if (root->slot) return handle_get(*root);
    const JdkMethod constructor = manager_constructor(t, manager);
    if (thread_has_exception(t)) return NULL;
    const Argument name = pass_ref(handle_new(t, string_new(t, manager_name(manager))));
    return thread_has_exception(t) ? NULL : keep_bean(t, root, construct_jdk(t, constructor, ARGUMENT_LIST(name)));
}

// Those of one manager, or of EVERY one. Returns their number.
static int32_t list_pools(const Vm *vm, int32_t manager, MemoryPool pools[BEAN_POOL_COUNT]) {
    int32_t count = 0;
    for (int32_t i = 0; i < BEAN_POOL_COUNT; i++) {
        const MemoryPool pool = manager == EVERY ? pool_order[i] : (MemoryPool)i;
        if (pool_exists(vm, pool) && (manager == EVERY || manages(manager, pool))) pools[count++] = pool;
    }
    return count;
}

static Value pool_beans(Thread *t, int32_t manager) {
    MemoryPool pools[BEAN_POOL_COUNT];
    const int32_t count = list_pools(t->vm, manager, pools);
    Handle array = jdk_array_new(t, CLASS_MemoryPoolMXBean, count);
    for (int32_t i = 0; i < count && !thread_has_exception(t); i++) {
        element_store_made(t, array, i, pool_bean(t, pools[i]));
    }
    return value_ref(handle_get(array));
}

static Value manager_beans(Thread *t, const int32_t *managers, int32_t count) {
    Handle array = jdk_array_new(t, CLASS_MemoryManagerMXBean, count);
    for (int32_t i = 0; i < count && !thread_has_exception(t); i++) {
        element_store_made(t, array, i, manager_bean(t, managers[i]));
    }
    return value_ref(handle_get(array));
}

static Value all_pools(Thread *t, const NativeArgs *args IGNORED) { return pool_beans(t, EVERY); }

static Value all_managers(Thread *t, const NativeArgs *args IGNORED) {
    return manager_beans(t, manager_order, MANAGER_COUNT);
}

static Value pools_of_manager(Thread *t, const NativeArgs *args) {
    return pool_beans(t, index_among(t->vm->natives->beans.managers, MANAGER_COUNT, arg_object(args, 0)));
}

static Value managers_of_pool(Thread *t, const NativeArgs *args) {
    const MemoryPool pool = pool_of_bean(t->vm, arg_object(args, 0));
    int32_t managers[MANAGER_COUNT], count = 0;
    for (int32_t manager = 0; manager < MANAGER_COUNT; manager++) {
        if (manages(manager, pool)) managers[count++] = manager;
    }
    return manager_beans(t, managers, count);
}

// ---- Usage

Object *memory_usage_new(Thread *t, PoolUsage usage) {
    return CONSTRUCT_JDK(t, MemoryUsage_new, pass_long(usage.initial), pass_long(usage.used),
                         pass_long(usage.committed), pass_long(usage.max));
}

static PoolUsage non_heap_usage(const Vm *vm) {
    PoolUsage sum = heap_pool_usage(vm, POOL_METASPACE);
    if (pool_exists(vm, POOL_CLASS_SPACE)) { // HotSpot too counts it twice
        sum.used += heap_pool_usage(vm, POOL_CLASS_SPACE).used;
        sum.committed += heap_pool_usage(vm, POOL_CLASS_SPACE).committed;
    }
    sum.max = -1;
    return sum;
}

static Value memory_usage(Thread *t, const NativeArgs *args) {
    return value_ref(memory_usage_new(t, arg_bool(args, 1) ? heap_usage(t->vm) : non_heap_usage(t->vm)));
}

static Value pool_figure(Thread *t, const NativeArgs *args, PoolUsage (*figure)(const Vm *, MemoryPool)) {
    const MemoryPool pool = pool_of_bean(t->vm, arg_object(args, 0));
    return value_ref(memory_usage_new(t, pool == POOL_CODE_CACHE ? empty_pool : figure(t->vm, pool)));
}

static Value pool_usage(Thread *t, const NativeArgs *args) { return pool_figure(t, args, heap_pool_usage); }
static Value pool_peak(Thread *t, const NativeArgs *args) { return pool_figure(t, args, heap_pool_peak); }

static Value pool_collection_usage(Thread *t, const NativeArgs *args) {
    if (!memory_pool_is_heap(pool_of_bean(t->vm, arg_object(args, 0)))) return value_none();
    return pool_figure(t, args, heap_pool_after_collection);
}

static Value pool_reset_peak(Thread *t, const NativeArgs *args) {
    const MemoryPool pool = pool_of_bean(t->vm, arg_object(args, 0));
    if (pool != POOL_CODE_CACHE) heap_pool_reset_peak(t->vm, pool);
    return value_none();
}

// ---- Collections

static const CollectorStatistics *arg_collector(const Thread *t, const NativeArgs *args, int32_t n) {
    return heap_collector_statistics(t->vm, collector_of_bean(t->vm, arg_object(args, n)));
}

static Value collection_count(Thread *t, const NativeArgs *args) {
    return value_long((int64_t)arg_collector(t, args, 0)->count);
}

static Value collection_time(Thread *t, const NativeArgs *args) {
    return value_long(arg_collector(t, args, 0)->total_nanos / NANOS_PER_MILLI);
}

static Handle usages_new(Thread *t, const PoolUsage usages[POOL_COUNT]) {
    MemoryPool pools[BEAN_POOL_COUNT];
    const int32_t count = list_pools(t->vm, EVERY, pools);
    Handle array = jdk_array_new(t, CLASS_MemoryUsage, count);
    for (int32_t i = 0; i < count && !thread_has_exception(t); i++) {
        const PoolUsage usage = pools[i] == POOL_CODE_CACHE ? empty_pool : usages[pools[i]];
        element_store_made(t, array, i, memory_usage_new(t, usage));
    }
    return array;
}

Object *gc_info_new(Thread *t, Handle builder, const CollectorStatistics *collection) {
    HANDLE_SCOPE(t);
    Handle before = usages_new(t, collection->before);
    if (thread_has_exception(t)) return NULL;
    Handle after = usages_new(t, collection->after);
    if (thread_has_exception(t)) return NULL;
    Handle extras = jdk_array_new(t, CLASS_Object, 1); // GcThreadCount
    if (thread_has_exception(t) || !element_store_made(t, extras, 0, box_new(t, TYPE_INT, value_int(1)))) return NULL;
    return CONSTRUCT_JDK(t, GcInfo_new, pass_ref(builder), pass_long((int64_t)collection->count),
                         pass_long(collection->start_nanos / NANOS_PER_MILLI),
                         pass_long(collection->end_nanos / NANOS_PER_MILLI), pass_ref(before), pass_ref(after),
                         pass_ref(extras));
}

static Value last_gc_info(Thread *t, const NativeArgs *args) {
    const CollectorStatistics latest = *arg_collector(t, args, 1); // a copy: describing it may cause the next
    return value_ref(latest.count ? gc_info_new(t, arg_handle(args, 0), &latest) : NULL);
}

static Value count_extra_attributes(Thread *t IGNORED, const NativeArgs *args IGNORED) { return value_int(1); }

static Value describe_extra_attributes(Thread *t, const NativeArgs *args) {
    ARRAY_ELEMENTS(uint16_t, t->vm, arg_object(args, 4))[0] = 'I';
    if (element_store_made(t, arg_handle(args, 3), 0, string_new(t, "GcThreadCount"))) {
        element_store_made(t, arg_handle(args, 5), 0, string_new(t, "Number of GC threads"));
    }
    return value_none();
}

static const Native memory_natives[] = {
    NATIVE("getMemoryPools0", "()[Ljava/lang/management/MemoryPoolMXBean;", all_pools),
    NATIVE("getMemoryManagers0", "()[Ljava/lang/management/MemoryManagerMXBean;", all_managers),
    NATIVE("getMemoryUsage0", "(Z)Ljava/lang/management/MemoryUsage;", memory_usage),
    {0},
};

static const Native pool_natives[] = {
    NATIVE("getMemoryManagers0", "()[Ljava/lang/management/MemoryManagerMXBean;", managers_of_pool),
    NATIVE("getUsage0", "()Ljava/lang/management/MemoryUsage;", pool_usage),
    NATIVE("getPeakUsage0", "()Ljava/lang/management/MemoryUsage;", pool_peak),
    NATIVE("getCollectionUsage0", "()Ljava/lang/management/MemoryUsage;", pool_collection_usage),
    NATIVE("resetPeakUsage0", "()V", pool_reset_peak),
    {0},
};

static const Native manager_natives[] = {
    NATIVE("getMemoryPools0", "()[Ljava/lang/management/MemoryPoolMXBean;", pools_of_manager), {0}};

static const Native collector_natives[] = {
    NATIVE("getCollectionCount", "()J", collection_count),
    NATIVE("getCollectionTime", "()J", collection_time),
    {0},
};

static const Native gc_info_natives[] = {
    NATIVE("getNumGcExtAttributes", "(Ljava/lang/management/GarbageCollectorMXBean;)I", count_extra_attributes),
    NATIVE("fillGcAttributeInfo",
           "(Ljava/lang/management/GarbageCollectorMXBean;I[Ljava/lang/String;[C[Ljava/lang/String;)V",
           describe_extra_attributes),
    NATIVE("getLastGcInfo0",
           "(Ljava/lang/management/GarbageCollectorMXBean;I[Ljava/lang/Object;[C[Ljava/lang/management/"
           "MemoryUsage;[Ljava/lang/management/MemoryUsage;)Lcom/sun/management/GcInfo;",
           last_gc_info),
    {0},
};

const NativeClass memory_beans_family[] = {
    NATIVE_CLASS("sun/management/MemoryImpl", memory_natives),
    NATIVE_CLASS("sun/management/MemoryPoolImpl", pool_natives),
    NATIVE_CLASS("sun/management/MemoryManagerImpl", manager_natives),
    NATIVE_CLASS("sun/management/GarbageCollectorImpl", collector_natives),
    NATIVE_CLASS("com/sun/management/internal/GcInfoBuilder", gc_info_natives),
    {0},
};
