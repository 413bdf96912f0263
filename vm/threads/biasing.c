// Biased locking, by HotSpot's rules (Russell and Detlefs, 2006). A bias is valid while its epoch is that of its
// class's prototype mark, and that is still biasable. Invariant: an object that its owner holds has a valid bias or
// none.
#include "vm/options/options.h"
#include "vm/threads/monitor_state.h"

#define EPOCH_BITS ((uint64_t)MARK_EPOCH_MASK << MARK_EPOCH_SHIFT)

static uint64_t owner_id(uint64_t mark) { return mark >> MARK_OWNER_SHIFT; }

static uint64_t with_epoch(uint64_t mark, uint64_t source) { return (mark & ~EPOCH_BITS) | (source & EPOCH_BITS); }

static bool has_valid_owner(const Class *cls, uint64_t mark) {
    return owner_id(mark) != 0 && mark_is_biased(cls->prototype_mark) && with_epoch(mark, cls->prototype_mark) == mark;
}

static LockState biased_state(uint64_t mark) { return owner_id(mark) ? LOCK_BIASED : LOCK_BIASABLE; }

void bias_begin_if_due(Vm *vm) {
    if (!vm->monitors->biasing_is_delayed) return;
    if (clock_uptime_nanos(vm) < millis_to_nanos(vm->options->flags.BiasedLockingStartupDelay)) return;
    vm->monitors->biasing_is_delayed = false;
    vm->instance_mark = MARK_BIASED;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        Class *cls = vm->classes[id];
        if (cls && cls->kind == KIND_INSTANCE) cls->prototype_mark = MARK_BIASED;
    }
}

Thread *bias_holder(const Vm *vm, const Object *object) {
    Thread *owner = thread_by_id(vm, owner_id(object->mark));
    return owner && lock_record_find(&owner->stack, object) ? owner : NULL;
}

bool monitor_bias_survives(const Vm *vm, Object *object) {
    if (bias_holder(vm, object)) return true;
    if (owner_id(object->mark)) {
        bool biasable = mark_is_biased(object_class(vm, object)->prototype_mark);
        lock_event(vm->current_thread, object, LOCK_REVOKE, LOCK_BIASED, biasable ? LOCK_BIASABLE : LOCK_UNLOCKED);
    }
    return false;
}

static void remove_bias(Thread *t, Object *object) {
    LockState from = biased_state(object->mark);
    Thread *holder = bias_holder(t->vm, object);
    object->mark = mark_with_age(MARK_UNLOCKED, mark_age(object->mark));
    if (holder) {
        LockRecord *record = lock_record_find(&holder->stack, object);
        record->displaced = object->mark;
        record->outermost = true;
        object->mark = thin_mark(holder, record);
    }
    lock_event(t, object, LOCK_REVOKE, from, holder ? LOCK_THIN : LOCK_UNLOCKED);
}

// Gives the class a new prototype, which ends every bias of its instances, and deals with those that are held.
static void change_prototype(Thread *t, Class *cls, uint64_t prototype) {
    Thread **threads = t->vm->threads;
    cls->prototype_mark = prototype;
    for (size_t i = 0; i < arrlenu(threads); i++) {
        const ExecutionStack *stack = &threads[i]->stack;
        for (uint32_t k = 0; k < stack->lock_count; k++) {
            Object *held = stack->locks[k].object;
            if (!held || object_class(t->vm, held) != cls || !mark_is_biased(held->mark)) continue;
            if (mark_is_biased(prototype)) {
                held->mark = with_epoch(held->mark, prototype);
            } else {
                remove_bias(t, held);
            }
        }
    }
}

static void count_revocation(Thread *t, Class *cls) {
    const Flags *flags = &t->vm->options->flags;
    Monitors *monitors = t->vm->monitors;
    BiasHistory history = hmget(monitors->bias_histories, cls->id);
    int64_t now = clock_uptime_nanos(t->vm);
    bool was_rebiased = history.revocations >= flags->BiasedLockingBulkRebiasThreshold && history.bulk_nanos != 0;
    if (was_rebiased && now - history.bulk_nanos >= millis_to_nanos(flags->BiasedLockingDecayTime)) {
        history.revocations = 0;
    }
    history.revocations++;
    if (history.revocations == flags->BiasedLockingBulkRevokeThreshold) {
        change_prototype(t, cls, MARK_UNLOCKED);
    } else if (history.revocations == flags->BiasedLockingBulkRebiasThreshold) {
        history.bulk_nanos = now;
        change_prototype(t, cls, with_epoch(cls->prototype_mark, cls->prototype_mark + (1 << MARK_EPOCH_SHIFT)));
    }
    hmput(monitors->bias_histories, cls->id, history);
}

void bias_revoke(Thread *t, Object *object) {
    Class *cls = object_class(t->vm, object);
    bool counts = has_valid_owner(cls, object->mark);
    remove_bias(t, object);
    if (counts) count_revocation(t, cls);
}

bool bias_acquire(Thread *t, Object *object) {
    const Class *cls = object_class(t->vm, object);
    uint64_t mark = object->mark;
    if (has_valid_owner(cls, mark)) {
        if (owner_id(mark) == t->id) return true;
    } else if (mark_is_biased(cls->prototype_mark)) {
        object->mark = mark_with_age(cls->prototype_mark, mark_age(mark)) | (uint64_t)t->id << MARK_OWNER_SHIFT;
        lock_event(t, object, LOCK_BIAS, biased_state(mark), LOCK_BIASED);
        return true;
    }
    bias_revoke(t, object);
    return false;
}
