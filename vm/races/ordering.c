#include "vm/races/ordering.h"

#include "vm/races/classes.h"
#include "vm/races/history.h"
#include "vm/races/shadows.h"
#include "vm/threads/java_thread.h"
#include "vm/tracking/tracking.h"

// ---- Threads

// A thread's start and end are released to fields of its object.
static Release *field_release(Races *races, const Object *object, JdkField field) {
    return &variable_sharing(shadow_field_at(races, object, races->vm->jdk.offsets[field]))->release;
}

static void begin_thread(Races *races, Thread *t) {
    ThreadRaces *own = t->races = NEW(ThreadRaces);
    own->id = own->own_id = t->id;
    if (!t->object) return;
    own->is_carrier = role_is_carrier(object_class(t->vm, t->object));
    Release *start = field_release(races, t->object, FIELD_Thread_tid);
    own->starter = start->thread;
    own->start_time = start->time;
    ordering_acquire(races, own, start);
    release_clear(start);
}

void ordering_switch(Races *races, Thread *t) {
    const uint64_t now = races_next_epoch(races);
    races->running_id = t->id;
    if (!t->races) begin_thread(races, t);
    ThreadRaces *own = t->races;
    if (own->own_id == t->id) return;
    // The main thread goes on under another name.
    clock_raise(&own->known, own->id, now);
    own->id = own->own_id = t->id;
    own->self = own->actor = 0;
}

void ordering_thread_free(ThreadRaces *own) {
    clock_clear(&own->known);
    release_clear(&own->fenced);
    release_clear(&own->unfenced);
    arrfree(own->locks);
    free(own);
}

// It is the carrier that tells the others of a virtual thread's end, so it does that in the thread's name.
static void at_thread_end(Thread *t) {
    Races *races = t->vm->races;
    ThreadRaces *own = ordering_thread(races, t);
    if (!t->is_daemon && !t->is_virtual) ordering_release(races, own, &races->ended);
    if (!t->is_virtual) {
        ordering_release(races, own, field_release(races, t->object, FIELD_Thread_eetop));
        ordering_release(races, own,
                         field_release(races, java_thread_fields(t->vm, t->object), FIELD_Thread_threadStatus));
        return;
    }
    ordering_release(races, own, field_release(races, t->object, FIELD_VirtualThread_state));
    ThreadRaces *carrier = ordering_thread(races, t->carrier);
    clock_assign(&carrier->known, &own->known);
    carrier->id = own->id;
}

static void at_interrupt_noticed(Thread *t) {
    Races *races = t->vm->races;
    ordering_acquire(races, ordering_thread(races, t), field_release(races, t->object, FIELD_Thread_interrupted));
}

// ---- Monitors, classes and C

// For what a frame calls; `frame` has its note, or is NULL.
static inline Scrutiny scrutiny_under(const Thread *t, const Frame *frame) {
    if (frame) return t->linking_depth > frame_note(frame)->linking_depth ? SCRUTINY_NONE : frame_note(frame)->scrutiny;
    const bool is_starting_up = t->id == 1 && t->vm->phase < PHASE_PROGRAM;
    return is_starting_up || t->linking_depth || (t->races && t->races->is_carrier) ? SCRUTINY_NONE : SCRUTINY_FULL;
}

Scrutiny ordering_scrutiny(const Thread *t) { return scrutiny_under(t, noted_frame(t->stack.frame)); }

static void at_monitor(Thread *t, const Object *object, bool is_taken) {
    Races *races = t->vm->races;
    ThreadRaces *own = ordering_thread(races, t);
    own->actor = 0;
    if (ordering_scrutiny(t) == SCRUTINY_NONE) return;
    Shadow *shadow = shadow_of(races, object);
    if (!shadow->monitor) shadow->monitor = NEW(Release);
    if (is_taken) {
        ordering_acquire(races, own, shadow->monitor);
    } else {
        ordering_release(races, own, shadow->monitor);
    }
}

void ordering_use_class(Races *races, ThreadRaces *own, const Class *cls) {
    for (; class_is_programs(cls); cls = cls->super) {
        Release *initialized = &class_races(races, cls)->initialized;
        if (initialized->time) ordering_acquire(races, own, initialized);
    }
}

static void at_class_use(Thread *t, const Class *cls) {
    ordering_use_class(t->vm->races, ordering_thread(t->vm->races, t), cls);
}

static void at_initializer_end(Thread *t, const Class *cls) {
    Races *races = t->vm->races;
    if (class_is_programs(cls))
        ordering_release(races, ordering_thread(races, t), &class_races(races, cls)->initialized);
}

static void at_c_boundary(Thread *t) {
    Races *races = t->vm->races;
    ThreadRaces *own = ordering_thread(races, t);
    ordering_acquire(races, own, &races->in_c);
    ordering_release(races, own, &races->in_c);
}

// ---- Methods

static void fence(Races *races, ThreadRaces *own, MemoryOrder order) {
    if (order_includes(order, ORDER_ACQUIRE)) {
        ordering_acquire(races, own, &own->unfenced);
        release_clear(&own->unfenced);
    }
    if (order_includes(order, ORDER_RELEASE)) {
        ordering_release(races, own, &own->fenced);
        own->has_fresh_fence = true;
    }
}

// Only reports show these locks: their own atomics order the threads.
static void note_lock(const Vm *vm, ThreadRaces *own, const Object *lock, bool is_taken) {
    const HeldLock held = {tracker_object_id(vm, lock), object_class(vm, lock)->id};
    own->actor = 0;
    if (is_taken) {
        arrput(own->locks, held);
        return;
    }
    ptrdiff_t i = arrlen(own->locks) - 1;
    while (i >= 0 && own->locks[i].object_id != held.object_id) i--;
    if (i >= 0) arrdel(own->locks, i);
}

static bool is_lock(const Vm *vm, const Object *synchronizer) {
    return class_is_programs(object_class(vm, synchronizer)) ||
           object_is_instance(vm, synchronizer, vm->jdk.classes[CLASS_ReentrantSync]) ||
           object_is_instance(vm, synchronizer, vm->jdk.classes[CLASS_ReadWriteSync]);
}

static void play_role(Races *races, ThreadRaces *own, Role role, const Value *args) {
    switch (role) {
    case ROLE_ASK_ALIVE: ordering_acquire(races, own, field_release(races, args[0].ref, FIELD_Thread_eetop)); break;
    case ROLE_SHUT_DOWN: ordering_acquire(races, own, &races->ended); break;
    // Whatever was done with an object was done before a collection found it dead.
    case ROLE_TAKE_CLEARED: own->known.floor = races->collection_time; break;
    case ROLE_ACQUIRE_FENCE: fence(races, own, ORDER_ACQUIRE); break;
    case ROLE_RELEASE_FENCE: fence(races, own, ORDER_RELEASE); break;
    case ROLE_FULL_FENCE: fence(races, own, ORDER_VOLATILE); break;
    case ROLE_SET_OWNER:
        if (is_lock(races->vm, args[0].ref)) note_lock(races->vm, own, args[0].ref, args[1].ref);
        break;
    case ROLE_LOCK_SHARED:
    case ROLE_UNLOCK_SHARED: note_lock(races->vm, own, args[0].ref, role == ROLE_LOCK_SHARED); break;
    case ROLE_BEGIN_OPTIMISM:
    case ROLE_END_OPTIMISM: own->is_optimistic = role == ROLE_BEGIN_OPTIMISM; break;
    default: break;
    }
}

static void at_entry(Thread *t) {
    enum { OFFSET_SLOT = 2 };
    Races *races = t->vm->races;
    ThreadRaces *own = ordering_thread(races, t);
    if (UNLIKELY(history_is_full(&races->history))) history_sweep(races, shadows_mark_history(races));
    Frame *frame = t->stack.frame;
    const Method *method = frame->code->method;
    const MethodRole role = method_role(races, method);
    const Frame *caller = noted_frame(frame->caller);
    const FrameNote *above = caller ? frame_note(caller) : &(FrameNote){0};
    FrameNote *note = frame_note(frame);
    *note = (FrameNote){.linking_depth = t->linking_depth, .scrutiny = scrutiny_under(t, caller), .role = role.role};
    switch (role.role) {
    case ROLE_NONE: break;
    case ROLE_PROGRAM:
        if (note->scrutiny == SCRUTINY_NONE) note->scrutiny = SCRUTINY_ORDER;
        if (method_is_static(method) || method->is_constructor) ordering_use_class(races, own, method->owner);
        break;
    case ROLE_MACHINERY: note->scrutiny = SCRUTINY_NONE; break;
    case ROLE_SIGNAL: note->scrutiny = SCRUTINY_ORDER; break;
    case ROLE_START:
    case ROLE_START_VIRTUAL:
        ordering_release(races, own, field_release(races, frame->slots[0].ref, FIELD_Thread_tid));
        note->scrutiny = SCRUTINY_NONE;
        break;
    case ROLE_CONCURRENT: note->is_concurrent = true; break;
    case ROLE_ACCESSOR: note->is_concurrent = above->is_concurrent; break;
    case ROLE_UNSAFE:
        note->is_concurrent = above->is_concurrent;
        if (above->role == ROLE_UNSAFE) break;
        own->unsafe = role;
        own->unsafe_offset = frame->slots[OFFSET_SLOT].bits;
        break;
    default:
        if (note->scrutiny != SCRUTINY_NONE) play_role(races, own, role.role, frame->slots);
    }
}

void ordering_listen(Probes *probes) {
    probes->at_entry = at_entry;
    probes->at_monitor = at_monitor;
    probes->at_class_use = at_class_use;
    probes->at_initializer_end = at_initializer_end;
    probes->at_interrupt_noticed = at_interrupt_noticed;
    probes->at_c_boundary = at_c_boundary;
    probes->at_thread_end = at_thread_end;
}
