#include "vm/heap/walk.h"
#include "vm/model/object.h"
#include "vm/threads/scheduler.h"
#include "vm/tracking/brute_force.h"
#include "vm/tracking/calls.h"
#include "vm/tracking/samples.h"

static inline void add_life(Tracker *tracker, Object *object, Life life) {
    uint32_t index = tracker->life_count++;
    if (UNLIKELY(index == LIFE_LIMIT))
        fatal("the heap holds %d objects, which is the limit of a recording", LIFE_LIMIT);
    *side_word(&tracker->shown, object) = index << SIDE_FLAG_BITS;
    set_unpassed(&tracker->shown, object, !tracker->is_replay);
    tracker->shown.lives[index] = life;
}

// Charges the next object to the innermost visible call.
static inline void attribute(Tracker *tracker, Thread *t, Action action, Life *life, BirthRow *birth) {
    Frame *owner = visible_frame(t);
    uint32_t node = stack_leaf(tracker, t, owner, action);
    const StackNode *leaf = &tracker->stacks.nodes[node];
    birth->context = life->context = leaf->context;
    birth->stack = tracker->stacks.base + node;
    birth->phase = actor_phase(leaf->actor);
    life->call_is_open = true;
    life->frame = owner ? frame_position(t, owner) : 0;
    life->earlier = t->tracking->open;
    t->tracking->open = tracker->life_count;
    calls_cover(&tracker->shown, t, t->frame, NULL);
}

void track_allocation(Thread *t, Object *object, Class *cls, uint64_t size, AllocationKind kind, bool in_tlab) {
    Vm *vm = t->vm;
    Tracker *tracker = vm->tracker;
    tracker->objects++;
    tracker->clock += size;
    tracker->shown.now = moment_at(tracker->clock);
    bool in_old = !in_tlab && heap_is_old(vm, object);
    Life life = {.stamp = tracker->shown.now,
                 .position = heap_position(vm, object),
                 .small_size = size / OBJECT_ALIGNMENT <= UINT8_MAX ? size / OBJECT_ALIGNMENT : 0,
                 .space = in_old ? TRACE_OLD : TRACE_EDEN,
                 .has_edges = cls->has_edges};
    BirthRow birth = {.tick = clock_ticks(vm),
                      .size = size,
                      .shape = birth_shape(class_is_array(cls) ? array_length(vm, object) : -1, in_old, in_tlab),
                      .clock = tracker->clock};
    if (!tracker->is_replay) attribute(tracker, t, action_of(cls->id, kind), &life, &birth);
    add_life(tracker, object, life);
    recorder_add_BIRTHS(tracker->recorder, birth);
    if (UNLIKELY(tracker->marks)) brute_force_allocation(tracker, object);
    if (UNLIKELY(tracker->clock >= tracker->sampling.next_clock)) sample_between(tracker);
}
