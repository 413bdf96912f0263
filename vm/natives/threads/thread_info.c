#include "vm/natives/threads/thread_info.h"

#include "vm/heap/walk.h"
#include "vm/natives/library.h"
#include "vm/natives/making.h"
#include "vm/natives/threads/stacks.h"
#include "vm/threads/blocking.h"
#include "vm/threads/deadlock.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/thread_dump.h"
#include "vm/threads/thread_state.h"

// Bits of the state that ThreadInfo's constructor takes, beside those of Thread.threadStatus.
enum { STATE_SUSPENDED = 0x100000, STATE_IN_NATIVE = 0x400000 };

Thread *thread_with_java_id(const Vm *vm, int64_t id) {
    Thread *const *threads = vm->threads;
    for (size_t i = 0; i < arrlenu(threads); i++) {
        const Object *object = threads[i]->object;
        if (object && !threads[i]->is_virtual && JDK_VALUE(const int64_t, vm, object, Thread_tid) == id)
            return java_thread_of(vm, object);
    }
    return NULL;
}

typedef struct {
    ObjectVisitor visitor;
    const Vm *vm;
    Object **found; // growable array
} SynchronizerSearch;

static void note_if_owned(ObjectVisitor *visitor, Object *object) {
    SynchronizerSearch *search = (SynchronizerSearch *)visitor;
    const Vm *vm = search->vm;
    if (object_is_instance(vm, object, vm->jdk.classes[CLASS_OwnableSynchronizer]) &&
        JDK_REF(vm, object, OwnableSynchronizer_exclusiveOwnerThread)) {
        arrput(search->found, object);
    }
}

// An Object[] that holds every synchronizer with an owner, and then perhaps nulls.
static Handle owned_synchronizers(Thread *t) {
    SynchronizerSearch search = {{note_if_owned}, t->vm, NULL};
    heap_walk_objects(t->vm, &search.visitor);
    Handle array = jdk_array_new(t, CLASS_Object, (int32_t)arrlen(search.found));
    arrclear(search.found);
    if (handle_get(array)) heap_walk_objects(t->vm, &search.visitor); // they may have moved
    for (int32_t i = 0; i < arrlen(search.found); i++) array_store_ref(t, handle_get(array), i, search.found[i]);
    arrfree(search.found);
    return array;
}

// Copies those that the target owns to `owned`, unless that is NULL, and counts them.
static int32_t select_owned(Thread *t, const Object *synchronizers, const Thread *target, Object *owned) {
    int32_t count = 0;
    for (int32_t i = 0; synchronizers && i < array_length(t->vm, synchronizers); i++) {
        Object *one = array_load_ref(t->vm, synchronizers, i);
        if (!one || JDK_REF(t->vm, one, OwnableSynchronizer_exclusiveOwnerThread) != target->object) continue;
        if (owned) array_store_ref(t, owned, count, one);
        count++;
    }
    return count;
}

static int32_t count_monitors(const Thread *target) {
    HeldMonitor *held = thread_held_monitors(target);
    int32_t count = (int32_t)arrlen(held);
    arrfree(held);
    return count;
}

static void fill_monitors(Thread *t, const Thread *target, Object *monitors, Object *depths, int32_t max_depth) {
    HeldMonitor *held = thread_held_monitors(target);
    for (int32_t i = 0; i < arrlen(held); i++) {
        array_store_ref(t, monitors, i, held[i].object);
        ARRAY_ELEMENTS(int32_t, t->vm, depths)[i] = stack_depth_of(target, held[i].frame, max_depth);
    }
    arrfree(held);
}

static int32_t state_of(const Thread *target) {
    return (int32_t)thread_status(target) | (thread_is_suspended(target) ? STATE_SUSPENDED : 0) |
           (thread_is_outside(target) ? STATE_IN_NATIVE : 0);
}

static Argument pass_millis(const Vm *vm, Delays delays) {
    return pass_long(vm->natives->times_contention ? delays.nanos / 1000000 : -1);
}

// Reads all that it needs of the target before the constructor runs, which lets the target move on.
static Object *thread_info_new(Thread *t, const Thread *target, ThreadInfoRequest request, Handle synchronizers) {
    HANDLE_SCOPE(t);
    Vm *vm = t->vm;
    int32_t monitor_count = request.with_monitors ? count_monitors(target) : 0;
    Handle stack = handle_new(t, stack_elements_of(t, target, request.max_depth));
    if (thread_has_exception(t)) return NULL;
    Handle monitors = jdk_array_new(t, CLASS_Object, monitor_count);
    if (thread_has_exception(t)) return NULL;
    Handle depths = handle_new(t, array_new(t, vm->primitive_arrays[TYPE_INT], monitor_count));
    if (thread_has_exception(t)) return NULL;
    Handle owned = jdk_array_new(t, CLASS_Object, select_owned(t, handle_get(synchronizers), target, NULL));
    if (thread_has_exception(t)) return NULL;
    select_owned(t, handle_get(synchronizers), target, handle_get(owned));
    if (monitor_count > 0) fill_monitors(t, target, handle_get(monitors), handle_get(depths), request.max_depth);

    Obstacle obstacle = deadlock_obstacle(target);
    if (obstacle.kind == OBSTACLE_CLASS) obstacle = (Obstacle){OBSTACLE_NONE, NULL, NULL};
    Handle thread = handle_new(t, target->object);
    Handle lock = handle_new(t, obstacle.object);
    Handle owner = handle_new(t, obstacle.owner ? obstacle.owner->object : NULL);
    ThreadUsage usage = thread_usage(target);
    return CONSTRUCT_JDK(t, ThreadInfo_init, pass_ref(thread), pass_int(state_of(target)), pass_ref(lock),
                         pass_ref(owner), pass_long(usage.blocked.count), pass_millis(vm, usage.blocked),
                         pass_long(usage.waited.count), pass_millis(vm, usage.waited), pass_ref(stack),
                         pass_ref(monitors), pass_ref(depths), pass_ref(owned));
}

bool thread_infos_fill(Thread *t, Handle infos, Handle ids, ThreadInfoRequest request) {
    HANDLE_SCOPE(t);
    const Vm *vm = t->vm;
    if (!stacks_prepare(t)) return false;
    Handle synchronizers = request.with_synchronizers ? owned_synchronizers(t) : handle_new(t, NULL);
    for (int32_t i = 0; !thread_has_exception(t) && i < array_length(vm, handle_get(ids)); i++) {
        int64_t id = ARRAY_ELEMENTS(const int64_t, vm, handle_get(ids))[i];
        const Thread *target = thread_with_java_id(vm, id);
        if (target) element_store_made(t, infos, i, thread_info_new(t, target, request, synchronizers));
    }
    return !thread_has_exception(t);
}
