#include "vm/model/clock.h"
#include "vm/model/graph.h"
#include "vm/model/object.h"
#include "vm/tracking/brute_force.h"
#include "vm/tracking/calls.h"
#include "vm/tracking/samples.h"

typedef struct {
    uint32_t context, phase, earlier, frame;
    uint64_t stack, calls;
} Attribution;

// Charges an object to the innermost visible call.
static inline Attribution attribute(Tracker *tracker, Thread *t, Action action, uint32_t index) {
    Frame *owner = visible_frame(t);
    uint32_t node = stack_leaf(tracker, t, owner, action);
    const StackNode *leaf = &tracker->stacks.nodes[node];
    if (UNLIKELY(tracker->objects >= tracker->hot.next_object)) hot_stacks_sample(tracker, node);
    uint32_t earlier = t->tracking->open;
    t->tracking->open = index;
    return (Attribution){leaf->context,
                         actor_phase(leaf->actor),
                         earlier,
                         owner ? frame_position(t, owner) : 0,
                         tracker->stacks.base + node,
                         leaf->calls};
}

void track_allocation(Thread *t, Object *object, Class *cls, uint64_t size, AllocationKind kind, bool in_tlab) {
    Vm *vm = t->vm;
    Tracker *tracker = vm->tracker;
    Lives *lives = &tracker->shown;
    const bool is_traced = !tracker->events_only, in_old = !in_tlab && (uint8_t *)object >= vm->layout.old_start;
    const uint32_t index = tracker->life_count++;
    if (UNLIKELY(index == LIFE_LIMIT))
        fatal("the heap holds %d objects, which is the limit of a recording", LIFE_LIMIT);
    tracker->objects++;
    tracker->clock += size;
    lives->now = moment_at(tracker->clock);

    __builtin_prefetch(&lives->lives[index + 16], 1);
    const Attribution by = is_traced ? attribute(tracker, t, action_of(cls->id, kind), index) : (Attribution){0};
    lives->lives[index] = (Life){.stamp = lives->now,
                                 .earlier = by.earlier,
                                 .frame = by.frame,
                                 .position = heap_position(vm, object),
                                 .is_shared = !is_traced, // which leaves the hooks nothing to note about it
                                 .call_is_open = is_traced,
                                 .context = by.context,
                                 .small_size = size / OBJECT_ALIGNMENT <= UINT8_MAX ? size / OBJECT_ALIGNMENT : 0,
                                 .space = in_old ? TRACE_OLD : TRACE_EDEN,
                                 .has_edges = cls->tracking->has_edges};
    *side_word(lives, object) = index << SIDE_FLAG_BITS | (is_traced ? 0 : SIDE_SHARED);
    if (is_traced) set_unpassed(lives, object, true);
    uint64_t shape = with_thread(birth_shape(class_is_array(cls) ? array_length(vm, object) : -1, in_old, in_tlab), t);
    recorder_add_BIRTHS(tracker->recorder, (BirthRow){clock_ticks(vm), context_id(tracker, by.context), by.stack, size,
                                                      shape, tracker->clock, by.phase, by.calls});

    if (is_traced) calls_cover(lives, t, t->stack.frame, NULL);
    if (UNLIKELY(vm->probes.at_allocation)) vm->probes.at_allocation(t, object);
    if (UNLIKELY(tracker->marks)) brute_force_allocation(tracker, object);
    if (UNLIKELY(tracker->clock >= tracker->sampling.next_clock)) sample_between(tracker);
}
