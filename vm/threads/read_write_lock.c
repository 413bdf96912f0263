#include "vm/threads/read_write_lock.h"

#include "support/containers.h"
#include "vm/model/object.h"
#include "vm/scheduler/scheduler.h"
#include "vm/threads/java_thread.h"

static const Object *front_node(const Vm *vm, const Object *lock) {
    if (!object_is_instance(vm, lock, vm->jdk.classes[CLASS_ReadWriteSync])) return NULL;
    const Object *head = JDK_REF(vm, lock, QueuedSynchronizer_head);
    return head ? JDK_REF(vm, head, QueueNode_next) : NULL;
}

Thread *read_write_lock_ahead(const Thread *waiter, const Object *blocker) {
    const Object *node = front_node(waiter->vm, blocker);
    const Object *first = node ? JDK_REF(waiter->vm, node, QueueNode_waiter) : NULL;
    return first && first != waiter->object ? java_thread_of(waiter->vm, first) : NULL;
}

// The first reader is noted in the lock, and each later one in a ThreadLocal.
static bool holds_read_lock(const Thread *t, const Object *lock) {
    const Vm *vm = t->vm;
    if (!t->object) return false;
    if (JDK_REF(vm, lock, ReadWriteSync_firstReader) == t->object) return true;
    const Object *locals = JDK_REF(vm, t->object, Thread_threadLocals);
    const Object *table = locals ? JDK_REF(vm, locals, ThreadLocalMap_table) : NULL;
    for (int32_t i = 0; table && i < array_length(vm, table); i++) {
        const Object *entry = array_load_ref(vm, table, i);
        if (!entry || JDK_REF(vm, entry, Reference_referent) != JDK_REF(vm, lock, ReadWriteSync_readHolds)) continue;
        const Object *holds = JDK_REF(vm, entry, ThreadLocalEntry_value);
        return object_is_instance(vm, holds, vm->jdk.classes[CLASS_HoldCounter]) &&
               JDK_VALUE(const int32_t, vm, holds, HoldCounter_count) > 0;
    }
    return false;
}

Thread **read_write_lock_readers(const Thread *waiter, const Object *blocker) {
    const Vm *vm = waiter->vm;
    const Object *node = front_node(vm, blocker);
    if (!node || JDK_REF(vm, node, QueueNode_waiter) != waiter->object) return NULL;
    if (object_is_instance(vm, node, vm->jdk.classes[CLASS_SharedQueueNode])) return NULL;
    Thread **readers = NULL;
    for (size_t i = 0; i < thread_count(vm); i++) {
        if (holds_read_lock(thread_at(vm, i), blocker)) arrput(readers, thread_at(vm, i));
    }
    return readers;
}

Thread *read_write_lock_any_reader(const Vm *vm, const Object *blocker) {
    enum { READER_SHIFT = 16, MOST_SHELVED = 256 };
    if (!object_is_instance(vm, blocker, vm->jdk.classes[CLASS_ReadWriteSync])) return NULL;
    const Object *first = JDK_REF(vm, blocker, ReadWriteSync_firstReader);
    if (first) return java_thread_of(vm, first);
    if (JDK_VALUE(const uint32_t, vm, blocker, QueuedSynchronizer_state) >> READER_SHIFT == 0) return NULL;
    // This is asked at every switch.
    for (size_t i = 0; i < thread_count(vm) && i < arrlenu(vm->threads) + MOST_SHELVED; i++) {
        if (holds_read_lock(thread_at(vm, i), blocker)) return thread_at(vm, i);
    }
    return NULL;
}
