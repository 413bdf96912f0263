#include "vm/tracking/sharing.h"

#include "vm/model/graph.h"
#include "vm/tracking/brute_force.h"

static inline void mark_shared(Tracker *tracker, Object *object) {
    SideWord *word = side_word(&tracker->shown, object);
    if (*word & SIDE_SHARED) return;
    Life *life = life_of(&tracker->shown, object);
    if (!(*word & SIDE_DECIDED)) life->reason = ESCAPED_FIELD;
    *word |= SIDE_SHARED | SIDE_DECIDED;
    set_unpassed(&tracker->shown, object, false);
    life->is_shared = true;
    if (life->has_edges) arrput(tracker->work, object);
}

// It goes through a weak reference too, since another thread can take the referent.
static __attribute__((noinline)) void spread_sharing(Tracker *tracker) {
    const Vm *vm = tracker->vm;
    while (arrlen(tracker->work) > 0) {
        const Object *holder = arrpop(tracker->work);
        for (SlotWalk walk = slot_walk(vm, holder); slot_walk_next(&walk);) {
            Object *target = reference_load(&vm->layout, walk.slot);
            if (target) mark_shared(tracker, target);
        }
    }
}

static void share(Thread *t, Object *object, EscapeReason reason) {
    Tracker *tracker = t->vm->tracker;
    SideWord *word = side_word(&tracker->shown, object);
    if (!(*word & SIDE_DECIDED)) {
        *word |= SIDE_DECIDED;
        Life *life = life_of(&tracker->shown, object);
        life->escape_site = site_of_frame(t, t->stack.frame);
        life->reason = reason;
    }
    mark_shared(tracker, object);
    if (arrlen(tracker->work) > 0) spread_sharing(tracker);
}

void sharing_into_shared(Thread *t, const Object *holder, uint64_t offset, Object *value) {
    const Class *cls = object_class(t->vm, holder);
    share(t, value, cls->is_mirror_class && offset >= cls->instance_size ? ESCAPED_STATIC : ESCAPED_FIELD);
}

void sharing_to_root(Thread *t, Object *object) { share(t, object, ESCAPED_STATIC); }

void sharing_as_argument(Thread *t, Frame *caller, const Object *argument) {
    const Lives *lives = vm_lives(t->vm);
    set_unpassed(lives, argument, false);
    life_of(lives, argument)->argument_site = site_of_frame(t, caller);
}

void sharing_as_arguments(Thread *t, Frame *caller, const Code *callee, const Value *arguments) {
    const uint64_t *map = callee->maps + callee->points[0].map;
    for (uint32_t slot = callee->method->is_constructor; slot < callee->method->argument_slots; slot++) {
        const Object *argument = map[slot / 64] >> slot % 64 & 1 ? arguments[slot].ref : NULL;
        if (argument && is_unpassed(vm_lives(t->vm), argument)) sharing_as_argument(t, caller, argument);
    }
}

void track_revival(Thread *t, Object *object) {
    Tracker *tracker = t->vm->tracker;
    life_stamp(&tracker->shown, object);
    if (tracker->marks) brute_force_mark(tracker, object);
}

void track_root(Thread *t, Object *old_value, Object *value) {
    if (old_value) track_release(t, old_value);
    if (!value) return;
    track_revival(t, value); // a collection may hand over a Reference that nothing else reaches
    sharing_to_root(t, value);
}
