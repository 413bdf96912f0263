// Entering and leaving monitors, and identity hashes. An uncontended lock is thin: the mark word names the owner's
// lock record.
#include "vm/runtime/handle.h"
#include "vm/threads/monitor_state.h"
#include "vm/threads/schedule.h"

enum { FIRST_LOCK_CAPACITY = 8 };

__attribute__((noinline)) static void grow_records(ThreadControl *c) {
    c->lock_capacity = c->lock_capacity ? 2 * c->lock_capacity : FIRST_LOCK_CAPACITY;
    c->locks = memory_resize(c->locks, c->lock_capacity * sizeof(LockRecord));
}

static inline LockRecord *push_record(Thread *t, Object *object, bool outermost) {
    ThreadControl *c = t->control;
    if (UNLIKELY(c->lock_count == c->lock_capacity)) grow_records(c);
    LockRecord *record = &c->locks[c->lock_count++];
    *record = (LockRecord){object, t->frame, object->mark, outermost};
    return record;
}

LockRecord *lock_record_find(const Thread *t, const Object *object) {
    for (uint32_t i = 0; i < t->control->lock_count; i++) {
        if (t->control->locks[i].object == object) return &t->control->locks[i];
    }
    return NULL;
}

static inline bool mark_is_neutral(uint64_t mark) { return (mark & MARK_BIAS_MASK) == MARK_UNLOCKED; }

static inline void enter_thin(Thread *t, Object *object) {
    object->mark = thin_mark(t, push_record(t, object, true));
    lock_event(t, object, LOCK_ENTER, LOCK_UNLOCKED, LOCK_THIN);
}

static Object *offer_switch(Thread *t, Object *object) {
    HANDLE_SCOPE(t);
    Handle kept = handle_new(t, object);
    schedule_before_monitor(t, object);
    return handle_get(kept);
}

__attribute__((noinline)) static void enter_slowly(Thread *t, Object *object) {
    Vm *vm = t->vm;
    if (vm->monitors->watches_entries && monitor_owner(vm, object) != t) object = offer_switch(t, object);
    if (mark_is_biased(object->mark) && bias_acquire(t, object)) {
        push_record(t, object, false);
    } else if (mark_is_neutral(object->mark)) {
        enter_thin(t, object);
    } else if (monitor_owner(vm, object) == t) {
        push_record(t, object, false);
    } else {
        Monitor *monitor = monitor_inflate(t, object);
        monitor_acquire(t, monitor);
        push_record(t, monitor->object, true);
    }
}

void monitor_enter(Thread *t, Object *object) {
    if (LIKELY(mark_is_neutral(object->mark) && !t->vm->monitors->watches_entries)) {
        enter_thin(t, object);
    } else {
        enter_slowly(t, object);
    }
}

// `frame` is the one that must have entered it, or NULL for any.
static inline bool exit_monitor(Thread *t, Object *object, const Frame *frame) {
    ThreadControl *c = t->control;
    uint32_t position = c->lock_count;
    while (position > 0 && c->locks[position - 1].object != object) position--;
    if (UNLIKELY(position == 0 || (frame && c->locks[position - 1].frame != frame))) return false;

    LockRecord *record = &c->locks[position - 1];
    record->object = NULL;
    while (c->lock_count > 0 && !c->locks[c->lock_count - 1].object) c->lock_count--;
    if (!record->outermost) return true;
    if (UNLIKELY(mark_is_inflated(object->mark))) {
        monitor_release(t, inflated_monitor(t->vm, object->mark));
    } else {
        object->mark = record->displaced;
        lock_event(t, object, LOCK_EXIT, LOCK_THIN, LOCK_UNLOCKED);
    }
    return true;
}

bool monitor_exit(Thread *t, Object *object) { return exit_monitor(t, object, NULL); }

bool monitor_exit_in_frame(Thread *t, Object *object) { return exit_monitor(t, object, t->frame); }

bool monitor_release_frame(Thread *t, const Frame *frame) {
    const ThreadControl *c = t->control;
    uint32_t count = c->lock_count;
    while (c->lock_count > 0 && c->locks[c->lock_count - 1].frame == frame) {
        monitor_exit(t, c->locks[c->lock_count - 1].object);
    }
    return c->lock_count != count;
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

uint64_t *monitor_displaced_mark(const Vm *vm, uint64_t mark) {
    return mark_is_thin(mark) ? &thin_record(vm, mark)->displaced : &inflated_monitor(vm, mark)->displaced;
}

int32_t object_identity_hash(Thread *t, Object *object) {
    if (UNLIKELY(mark_is_biased(object->mark))) bias_revoke(t, object);
    uint64_t *word = mark_is_displaced(object->mark) ? monitor_displaced_mark(t->vm, object->mark) : &object->mark;
    if (LIKELY(mark_hash(*word) != 0)) return mark_hash(*word);

    // A thin lock could hold the hash here, but on HotSpot it cannot, and users watch it inflate.
    if (mark_is_thin(object->mark)) word = &monitor_inflate(t, object)->displaced;
    *word |= (1 + random_below(&t->control->hashes, MARK_HASH_MASK)) << MARK_HASH_SHIFT;
    return mark_hash(*word);
}

void monitor_visit_thread_roots(Thread *t, RootVisitor *visitor) {
    ThreadControl *c = t->control;
    for (uint32_t i = 0; i < c->lock_count; i++) root_visit(visitor, &c->locks[i].object);
    root_visit(visitor, &c->stop_exception);
}
