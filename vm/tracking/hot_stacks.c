#include "vm/tracking/state.h"

#include <xxhash.h>

enum { LONGEST_GAP = 2048 };

void hot_stacks_sample(Tracker *tracker, uint32_t leaf) {
    HotStacks *hot = &tracker->hot;
    // Uneven gaps, so that no loop keeps in step with them.
    hot->next_object = tracker->objects + 1 + XXH3_64bits(&hot->samples, sizeof hot->samples) % LONGEST_GAP;
    hot->samples++;
    const StackNode *nodes = tracker->stacks.nodes;
    if (actor_phase(nodes[leaf].actor) != IN_PROGRAM) return;
    HotStack first = {.key.context = context_id(tracker, tracker->contexts.all[nodes[leaf].context].first)};
    for (uint32_t depth = 0, node = leaf; node && depth < HOT_STACK_DEPTH; node = nodes[node].parent)
        first.key.positions[depth++] = nodes[node].position;
    if (hmgeti(hot->stacks, first.key) < 0) hmputs(hot->stacks, first);
    hmgetp(hot->stacks, first.key)->samples++;
}

HotStacks *hot_stacks_of(const Vm *vm) { return &vm->tracker->hot; }

CodePosition hot_stack_position(const Vm *vm, const HotStack *stack, uint32_t depth) {
    const Site *site = site_by_id(&vm->tracker->sites, depth < HOT_STACK_DEPTH ? stack->key.positions[depth] : 0);
    return (CodePosition){site->method, site->bci};
}

void hot_stacks_write(const Vm *vm) {
    const HotStack *stacks = vm->tracker->hot.stacks;
    struct Share {
        uint32_t key;
        uint64_t samples, removable;
    } *shares = NULL;
    for (const HotStack *stack = stacks; stacks && stack < stacks + hmlen(stacks); stack++) {
        if (hmgeti(shares, stack->key.context) < 0) hmputs(shares, (struct Share){.key = stack->key.context});
        struct Share *share = hmgetp(shares, stack->key.context);
        share->samples += stack->samples;
        if (stack->is_removable) share->removable += stack->samples;
    }
    for (ptrdiff_t i = 0; i < hmlen(shares); i++) {
        if (shares[i].removable == 0) continue;
        RECORDER_PUT(vm->tracker->recorder, TABLE_REMOVABLE_SAMPLES, datum_int(shares[i].key),
                     datum_int(shares[i].samples), datum_int(shares[i].removable));
    }
    hmfree(shares);
}
