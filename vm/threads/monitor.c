// Entering and leaving monitors, and identity hashes. An uncontended lock is thin: the mark word names the owner's
// lock record.
#include "vm/model/invariants.h"
#include "vm/runtime/handle.h"
#include "vm/threads/monitor_state.h"

enum { FIRST_LOCK_CAPACITY = 8 };

__attribute__((noinline)) static void grow_records(ExecutionStack *stack) {
    stack->lock_capacity = stack->lock_capacity ? 2 * stack->lock_capacity : FIRST_LOCK_CAPACITY;
    stack->locks = memory_resize(stack->locks, stack->lock_capacity * sizeof(LockRecord));
}

static inline LockRecord *push_record(Thread *t, Object *object, bool outermost) {
    ExecutionStack *stack = &t->stack;
    if (UNLIKELY(stack->lock_count == stack->lock_capacity)) grow_records(stack);
    LockRecord *record = &stack->locks[stack->lock_count++];
    *record = (LockRecord){object, t->stack.frame, object->mark, outermost};
    monitor_tell_probe(t, object, true);
    return record;
}

static inline bool mark_is_neutral(uint64_t mark) { return (mark & MARK_BIAS_MASK) == MARK_UNLOCKED; }

static inline void enter_thin(Thread *t, Object *object) {
    object->mark = thin_mark(t, push_record(t, object, true));
    lock_event(t, object, LOCK_ENTER, LOCK_UNLOCKED, LOCK_THIN);
}

void monitor_note_entry(Thread *t, const Monitor *monitor) { push_record(t, monitor->object, true); }

static void enter_inflated(Thread *t, Monitor *monitor) {
    // Making ready to unmount may collect, and let the owner go on.
    if (!monitor_is_open_to(monitor, t) && unmounted_monitor_prepare(t, monitor) && !monitor_is_open_to(monitor, t)) {
        unmounted_monitor_enter(t, monitor);
        return;
    }
    monitor_acquire(t, monitor);
    monitor_note_entry(t, monitor);
}

static Object *offer_switch(Thread *t, Object *object) {
    HANDLE_SCOPE(t);
    Handle kept = handle_new(t, object);
    t->vm->probes.before_monitor(t, kept);
    return handle_get(kept);
}

__attribute__((noinline)) static void enter_slowly(Thread *t, Object *object) {
    Vm *vm = t->vm;
    if (vm->probes.before_monitor && monitor_owner(vm, object) != t) object = offer_switch(t, object);
    if (mark_is_biased(object->mark) && bias_acquire(t, object)) {
        push_record(t, object, false);
    } else if (mark_is_neutral(object->mark)) {
        enter_thin(t, object);
    } else if (monitor_owner(vm, object) == t) {
        push_record(t, object, false);
    } else {
        enter_inflated(t, monitor_inflate(t, object));
    }
}

void monitor_enter(Thread *t, Object *object) {
    CHECK_MAY_COLLECT(t);
    if (LIKELY(mark_is_neutral(object->mark) && !t->vm->probes.before_monitor)) {
        enter_thin(t, object);
    } else {
        enter_slowly(t, object);
    }
}

bool monitor_try_enter(Thread *t, Object *object) {
    const Vm *vm = t->vm;
    if (UNLIKELY(vm->probes.before_monitor)) return false;
    if (LIKELY(mark_is_neutral(object->mark))) {
        enter_thin(t, object);
        return true;
    }
    const Thread *owner = monitor_owner(vm, object);
    if (owner && owner != t) return false;
    enter_slowly(t, object);
    return true;
}

void monitor_enter_pinned(Thread *t, Object *object) {
    t->java->pins++;
    monitor_enter(t, object);
    t->java->pins--;
}

// `frame` is the one that must have entered it, or NULL for any.
static inline bool exit_monitor(Thread *t, Object *object, const Frame *frame) {
    ExecutionStack *stack = &t->stack;
    uint32_t position = stack->lock_count;
    while (position > 0 && stack->locks[position - 1].object != object) position--;
    if (UNLIKELY(position == 0 || (frame && stack->locks[position - 1].frame != frame))) return false;

    monitor_tell_probe(t, object, false);
    LockRecord *record = &stack->locks[position - 1];
    record->object = NULL;
    while (stack->lock_count > 0 && !stack->locks[stack->lock_count - 1].object) stack->lock_count--;
    if (!record->outermost) return true;
    if (UNLIKELY(mark_is_inflated(object->mark))) {
        monitor_release(t, inflated_monitor(t->vm, object->mark));
    } else {
        CHECK(object->mark == thin_mark(t, record), "thread %u does not hold the thin lock that it leaves", t->id);
        object->mark = record->displaced;
        lock_event(t, object, LOCK_EXIT, LOCK_THIN, LOCK_UNLOCKED);
    }
    return true;
}

bool monitor_exit(Thread *t, Object *object) { return exit_monitor(t, object, NULL); }

bool monitor_exit_in_frame(Thread *t, Object *object) { return exit_monitor(t, object, t->stack.frame); }

bool monitor_release_frame(Thread *t, const Frame *frame) {
    const ExecutionStack *stack = &t->stack;
    uint32_t count = stack->lock_count;
    while (stack->lock_count > 0 && stack->locks[stack->lock_count - 1].frame == frame) {
        monitor_exit(t, stack->locks[stack->lock_count - 1].object);
    }
    return stack->lock_count != count;
}

Thread *monitor_owner(const Vm *vm, const Object *object) {
    uint64_t mark = object->mark;
    if (mark_is_thin(mark)) return thin_owner(vm, mark);
    if (mark_is_inflated(mark)) return inflated_monitor(vm, mark)->owner;
    return mark_is_biased(mark) ? bias_holder(vm, object) : NULL;
}

bool monitor_is_held(Thread *t, Object *object) {
    if (mark_is_biased(object->mark)) bias_revoke(t, object);
    return monitor_owner(t->vm, object) == t;
}

uint64_t *monitor_displaced_mark(const Vm *vm, const Object *object) {
    return mark_is_thin(object->mark) ? &thin_record(vm, object)->displaced
                                      : &inflated_monitor(vm, object->mark)->displaced;
}

uint64_t monitor_shown_mark(const Vm *vm, const Object *object) {
    enum { IN_PLACE_HASH_SHIFT = 11 };
    const uint64_t mark = object->mark;
    if (!vm->release->heap.locks_in_place || (mark_is_inflated(mark) && !has_compact_headers(&vm->layout))) return mark;
    const uint64_t word = mark_is_displaced(mark) ? *monitor_displaced_mark(vm, object) : mark;
    return object_class_bits(&vm->layout, object) | (uint64_t)mark_hash(word) << IN_PLACE_HASH_SHIFT |
           mark_with_age(mark & MARK_LOCK_MASK, mark_age(word));
}

int32_t object_identity_hash(Thread *t, Object *object) {
    if (UNLIKELY(mark_is_biased(object->mark))) bias_revoke(t, object);
    uint64_t *word = mark_is_displaced(object->mark) ? monitor_displaced_mark(t->vm, object) : &object->mark;
    if (LIKELY(mark_hash(*word) != 0)) return mark_hash(*word);

    // A thin lock could always hold the hash here, but users watch it inflate where HotSpot's cannot.
    if (mark_is_thin(object->mark) && !t->vm->release->heap.locks_in_place)
        word = &monitor_inflate(t, object)->displaced;
    *word |= (1 + random_below(&t->java->hashes, MARK_HASH_MASK)) << MARK_HASH_SHIFT;
    return mark_hash(*word);
}
