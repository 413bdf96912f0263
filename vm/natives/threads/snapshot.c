// ThreadSnapshot, from which HotSpotDiagnosticMXBean.dumpThreads writes each thread, virtual or not.
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/natives/threads/stacks.h"
#include "vm/threads/deadlock.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/thread_dump.h"
#include "vm/threads/thread_state.h"

// The ordinals of ThreadSnapshot.BlockerLockType.
static const int32_t blocker_types[] = {[OBSTACLE_PARK] = 0, [OBSTACLE_MONITOR] = 1, [OBSTACLE_NOTIFICATION] = 2};

static bool fill_locks(Thread *t, Handle snapshot, const Thread *target) {
    HeldMonitor *held = thread_held_monitors(target);
    const int32_t count = (int32_t)arrlen(held);
    arrfree(held);
    Handle locks = jdk_array_new(t, CLASS_SnapshotLock, count);
    for (int32_t i = 0; i < count && !thread_has_exception(t); i++) {
        HANDLE_SCOPE(t);
        element_store_made(t, locks, i, handle_get(jdk_instance_new(t, CLASS_SnapshotLock)));
    }
    if (!STORE_MADE(t, snapshot, ThreadSnapshot_locks, handle_get(locks))) return false;
    held = thread_held_monitors(target); // they may have moved
    for (int32_t i = 0; i < count && i < arrlen(held); i++) {
        Object *lock = array_load_ref(t->vm, handle_get(locks), i);
        JDK_VALUE(int32_t, t->vm, lock, SnapshotLock_depth) = stack_depth_of(target, held[i].frame, INT32_MAX);
        JDK_STORE_REF(t, lock, SnapshotLock_obj, held[i].object);
    }
    arrfree(held);
    return true;
}

static void fill_state(Thread *t, Object *snapshot, const Thread *target) {
    JDK_VALUE(int32_t, t->vm, snapshot, ThreadSnapshot_threadStatus) = (int32_t)thread_status(target);
    if (target->carrier) JDK_STORE_REF(t, snapshot, ThreadSnapshot_carrierThread, target->carrier->object);
    const Obstacle obstacle = deadlock_obstacle(target);
    if (!obstacle.object || obstacle.kind == OBSTACLE_CLASS) return;
    JDK_VALUE(int32_t, t->vm, snapshot, ThreadSnapshot_blockerTypeOrdinal) = blocker_types[obstacle.kind];
    JDK_STORE_REF(t, snapshot, ThreadSnapshot_blockerObject, obstacle.object);
}

// One that has started and has never been mounted has no Thread yet.
static bool awaits_first_mount(const Vm *vm, const Object *thread) {
    return object_is_instance(vm, thread, vm->jdk.classes[CLASS_VirtualThread]) &&
           !JDK_VALUE(const uint8_t, vm, JDK_REF(vm, thread, VirtualThread_cont), Continuation_done);
}

static Value create(Thread *t, const NativeArgs *args) {
    const Vm *vm = t->vm;
    if (!stacks_prepare(t) || !jdk_array_class(t, CLASS_SnapshotLock) || !jdk_class(t, CLASS_SnapshotLock))
        return value_none();
    Handle snapshot = jdk_instance_new(t, CLASS_ThreadSnapshot);
    if (!STORE_MADE(t, snapshot, ThreadSnapshot_name, JDK_REF(vm, arg_object(args, 0), Thread_name)))
        return value_none();
    const Thread *target = java_thread_of(vm, arg_object(args, 0));
    if (!target) {
        JDK_VALUE(int32_t, vm, handle_get(snapshot), ThreadSnapshot_threadStatus) = STATUS_RUNNABLE;
        return value_ref(awaits_first_mount(vm, arg_object(args, 0)) ? handle_get(snapshot) : NULL);
    }
    fill_state(t, handle_get(snapshot), target);
    Handle elements = handle_new(t, stack_elements_of(t, target, INT32_MAX));
    if (STORE_MADE(t, snapshot, ThreadSnapshot_stackTrace, handle_get(elements)) && fill_locks(t, snapshot, target))
        CALL_JDK(t, Element_of, pass_ref(elements)); // which chooses how each is spelled
    return value_ref(handle_get(snapshot));
}

static const Native snapshot_natives[] = {
    NATIVE("create", "(Ljava/lang/Thread;)Ljdk/internal/vm/ThreadSnapshot;", create), {0}};

const NativeClass thread_snapshot_family[] = {
    NATIVE_CLASS("jdk/internal/vm/ThreadSnapshot", snapshot_natives, .releases = SINCE_25), {0}};
