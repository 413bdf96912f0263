#include "vm/natives/management/notifications.h"

#include "support/containers.h"
#include "vm/natives/library.h"
#include "vm/natives/native.h"
#include "vm/options/options.h"
#include "vm/threads/java_thread.h"

// A listener that causes a collection for each one that it hears of must not fill the host's memory.
enum { QUEUE_LIMIT = 1024 };

static void post(Notifications *notifications, const Notice *notice) {
    if (arrlen(notifications->queue) < QUEUE_LIMIT) arrput(notifications->queue, *notice);
    if (notifications->thread) scheduler_resume_idle(notifications->thread);
}

// A usage threshold reports only a change; a collection threshold `repeats` after each collection that ends above it.
static void check_threshold(Notifications *notifications, Threshold *threshold, PoolUsage usage, bool repeats) {
    const bool is_crossed = threshold->bytes > 0 && usage.used >= threshold->bytes;
    if (!threshold->sensor.slot || (is_crossed == threshold->is_crossed && !(is_crossed && repeats))) return;
    threshold->is_crossed = is_crossed;
    post(notifications, &(Notice){.threshold = threshold, .is_crossed = is_crossed, .usage = usage});
}

static void after_collection(Vm *vm, CollectorKind collector) {
    Notifications *notifications = &vm->natives->notifications;
    const CollectorStatistics *collection = heap_collector_statistics(vm, collector);
    for (MemoryPool pool = 0; pool < POOL_COUNT; pool++) {
        check_threshold(notifications, &notifications->on_usage[pool], collection->before[pool], false);
        check_threshold(notifications, &notifications->on_usage[pool], collection->after[pool], false);
        if (collector_manages(collector, pool)) {
            check_threshold(notifications, &notifications->on_collection[pool], collection->after[pool], true);
        }
    }
    if (notifications->reports_collections[collector]) {
        post(notifications, &(Notice){.collector = collector, .collection = *collection});
    }
}

static void deliver_threshold(Thread *t, const Notice *notice) {
    const Argument sensor = pass_ref(notice->threshold->sensor);
    if (!notice->is_crossed) {
        CALL_JDK(t, Sensor_clear, sensor);
        return;
    }
    Handle usage = handle_new(t, memory_usage_new(t, notice->usage));
    if (handle_get(usage)) CALL_JDK(t, Sensor_trigger, sensor, pass_int(1), pass_ref(usage));
}

static Argument pass_text(Thread *t, const char *text) {
    return pass_ref(handle_new(t, thread_has_exception(t) ? NULL : string_new(t, text)));
}

static void deliver_collection(Thread *t, const Notice *notice) {
    const Argument bean = pass_ref(t->vm->natives->beans.managers[notice->collector]);
    Handle builder = handle_new(t, CALL_JDK(t, CollectorExtBean_getBuilder, bean).ref);
    if (thread_has_exception(t)) return;
    Handle info = handle_new(t, gc_info_new(t, builder, &notice->collection));
    const Argument name = pass_text(t, collector_name(notice->collector));
    const Argument action = pass_text(t, notice->collector == COLLECTOR_YOUNG ? "end of minor GC" : "end of major GC");
    const Argument cause = pass_text(t, notice->collection.cause);
    if (thread_has_exception(t)) return;
    const int64_t millis = t->vm->options->start_time_ms + notice->collection.end_nanos / NANOS_PER_MILLI;
    CALL_JDK(t, CollectorExtBean_notify, bean, pass_long(millis), name, action, cause, pass_ref(info));
}

static void deliver_for_ever(Thread *t) {
    Notifications *notifications = &t->vm->natives->notifications;
    for (;;) {
        if (thread_has_exception(t)) exception_take(t); // a listener's failure costs only its own notice
        if (arrlen(notifications->queue) == 0) {
            scheduler_idle(t);
            continue;
        }
        HANDLE_SCOPE(t);
        const Notice notice = notifications->queue[0];
        arrdel(notifications->queue, 0);
        (notice.threshold ? deliver_threshold : deliver_collection)(t, &notice);
    }
}

static Notifications *notifications_started(Thread *t) {
    Notifications *notifications = &t->vm->natives->notifications;
    if (!notifications->is_started) {
        notifications->is_started = true;
        heap_set_collection_listener(t->vm, after_collection);
        notifications->thread = java_thread_start_service(t, "Notification Thread", deliver_for_ever);
        notifications->is_started = notifications->thread != NULL;
    }
    return notifications;
}

static Value enable_collection_notices(Thread *t, const NativeArgs *args) {
    const CollectorKind collector = collector_of_bean(t->vm, arg_object(args, 1));
    notifications_started(t)->reports_collections[collector] = arg_bool(args, 2);
    return value_none();
}

static Value set_usage_sensor(Thread *t, const NativeArgs *args) {
    const MemoryPool pool = pool_of_bean(t->vm, arg_object(args, 0));
    t->vm->natives->notifications.on_usage[pool].sensor = root_new(t, arg_object(args, 1));
    return value_none();
}

static Value set_collection_sensor(Thread *t, const NativeArgs *args) {
    const MemoryPool pool = pool_of_bean(t->vm, arg_object(args, 0));
    t->vm->natives->notifications.on_collection[pool].sensor = root_new(t, arg_object(args, 1));
    return value_none();
}

static Value set_usage_threshold(Thread *t, const NativeArgs *args) {
    const MemoryPool pool = pool_of_bean(t->vm, arg_object(args, 0));
    Notifications *notifications = notifications_started(t);
    notifications->on_usage[pool].bytes = arg_long(args, 2);
    if (pool != POOL_CODE_CACHE) {
        check_threshold(notifications, &notifications->on_usage[pool], heap_pool_usage(t->vm, pool), false);
    }
    return value_none();
}

static Value set_collection_threshold(Thread *t, const NativeArgs *args) {
    const MemoryPool pool = pool_of_bean(t->vm, arg_object(args, 0));
    notifications_started(t)->on_collection[pool].bytes = arg_long(args, 2);
    return value_none();
}

static const Native pool_natives[] = {
    NATIVE("setPoolUsageSensor", "(Lsun/management/Sensor;)V", set_usage_sensor),
    NATIVE("setPoolCollectionSensor", "(Lsun/management/Sensor;)V", set_collection_sensor),
    NATIVE("setUsageThreshold0", "(JJ)V", set_usage_threshold),
    NATIVE("setCollectionThreshold0", "(JJ)V", set_collection_threshold),
    {0},
};

static const Native collector_natives[] = {
    NATIVE("setNotificationEnabled", "(Lcom/sun/management/GarbageCollectorMXBean;Z)V", enable_collection_notices),
    {0}};

const NativeClass notifications_family[] = {
    NATIVE_CLASS("sun/management/MemoryPoolImpl", pool_natives),
    NATIVE_CLASS("com/sun/management/internal/GarbageCollectorExtImpl", collector_natives),
    {0},
};
