#include "vm/model/clock.h"
#include "vm/tracking/calls.h"

#include <string.h>
#include <xxhash.h>

enum {
    NODES_BEFORE_RESET = 1 << 19,
    NODE_CAPACITY = 1 << 26, // one stack may go past the reset, and be as deep as -Xss allows
    MAX_LISTED_CHILDREN = 4,
    CHAIN_BITS = 17,
};

void stacks_create(Stacks *stacks) {
    stacks->nodes = memory_reserve(NODE_CAPACITY * sizeof(StackNode), "the call stacks");
    stacks->chains = NEW_ARRAY(uint32_t, 1 << CHAIN_BITS);
    stacks->count = 1;
    stacks->limit = NODES_BEFORE_RESET;
}

void stacks_destroy(Stacks *stacks) {
    memory_unreserve(stacks->nodes, NODE_CAPACITY * sizeof(StackNode));
    free(stacks->chains);
}

static void start_again(Tracker *tracker) {
    Stacks *stacks = &tracker->stacks;
    stacks->base += stacks->count - 1;
    stacks->count = 1;
    stacks->limit = NODES_BEFORE_RESET;
    stacks->nodes[0] = (StackNode){0};
    memset(stacks->chains, 0, sizeof(uint32_t) << CHAIN_BITS);
    for (size_t i = 0; i < thread_count(tracker->vm); i++) thread_at(tracker->vm, i)->tracking->named = NULL;
}

static uint32_t *chain_of(const Stacks *stacks, uint32_t parent, uint32_t position, Action action) {
    return &stacks->chains[(parent * 8191 + position + 127 * action) * UINT32_C(0x9e3779b1) >> (32 - CHAIN_BITS)];
}

static uint64_t hash_calls(uint64_t callers, const Site *at, Action action) {
    const uint32_t step[] = {at->method ? at->method->owner->id : 0, at->method ? at->method->index : 0, at->bci,
                             action};
    return XXH3_64bits_withSeed(step, sizeof step, callers);
}

static uint32_t add_node(Tracker *tracker, uint32_t parent, uint32_t position, Action action, uint32_t *list) {
    Stacks *stacks = &tracker->stacks;
    uint32_t index = stacks->count++;
    if (index == NODE_CAPACITY) fatal("a call stack is deeper than the %d frames of a trace", NODE_CAPACITY);
    const Site *at = site_by_id(&tracker->sites, position);
    const StackNode *above = &stacks->nodes[parent];
    stacks->nodes[index] = (StackNode){.calls = hash_calls(above->calls, at, action),
                                       .position = position,
                                       .is_loading = at->is_loading || above->is_loading,
                                       .action = action,
                                       .parent = parent,
                                       .next = *list,
                                       .program_site = action           ? 0
                                                       : at->is_program ? position
                                                                        : above->program_site,
                                       .own_site = at->is_own ? position : above->own_site};
    uint32_t site = action ? site_with_action(tracker, position, action) : position;
    if (site_by_id(&tracker->sites, site)->needs_row) site_write(tracker, site);
    recorder_add_FRAMES(tracker->recorder, (FrameRow){parent ? index - parent : 0, site});
    return *list = index;
}

static __attribute__((noinline)) uint32_t find_unlisted(Tracker *tracker, uint32_t parent, uint32_t position,
                                                        Action action) {
    StackNode *nodes = tracker->stacks.nodes;
    if (nodes[parent].listed_children < MAX_LISTED_CHILDREN) {
        nodes[parent].listed_children++;
        return add_node(tracker, parent, position, action, &nodes[parent].first_child);
    }
    uint32_t *chain = chain_of(&tracker->stacks, parent, position, action);
    for (uint32_t child = *chain; child; child = nodes[child].next) {
        if (nodes[child].parent == parent && nodes[child].position == position && nodes[child].action == action)
            return child;
    }
    return add_node(tracker, parent, position, action, chain);
}

static inline uint32_t find_child(Tracker *tracker, uint32_t parent, uint32_t position, Action action) {
    const StackNode *nodes = tracker->stacks.nodes;
    for (uint32_t child = nodes[parent].first_child; child; child = nodes[child].next) {
        if (nodes[child].position == position && nodes[child].action == action) return child;
    }
    return find_unlisted(tracker, parent, position, action);
}

// The node for the calls that were inlined on the way to a scope.
static uint32_t find_inlined_callers(Tracker *tracker, uint32_t parent, const Code *code, uint16_t scope) {
    if (scope == 0) return parent;
    const Scope *inlined = &code->scopes[scope];
    parent = find_inlined_callers(tracker, parent, code, inlined->parent);
    const Method *caller = code_scope_method(tracker->vm, code, inlined->parent);
    return find_child(tracker, parent, site_at(tracker, caller, inlined->call_bci), 0);
}

// For a visible frame.
static inline uint32_t find_frame(Tracker *tracker, Thread *t, uint32_t parent, Frame *frame, Action action) {
    const Point *point = frame_point(frame);
    if (UNLIKELY(point->scope)) parent = find_inlined_callers(tracker, parent, frame->code, point->scope);
    return find_child(tracker, parent, site_of_frame(t, frame), action);
}

static inline uint32_t callers_node(Tracker *tracker, Thread *t, Frame *owner) {
    const Frame *named = t->tracking->named;
    if (owner <= named) return frame_tracking(owner)->callers_node;
    Frame *frame = owner;
    for (; frame > named && frame->caller; frame = frame->caller) frame_tracking(frame->caller)->callee = frame;
    uint32_t node = frame->caller ? frame_tracking(frame)->callers_node : 0;
    const uint32_t count_before = tracker->stacks.count;
    while (frame != owner) {
        if (frame_is_visible(frame)) node = find_frame(tracker, t, node, frame, 0);
        frame = frame_tracking(frame)->callee;
        frame_tracking(frame)->callers_node = node;
    }
    // Naming deep stacks again after a reset must not bring on the next one.
    if (UNLIKELY(!named)) tracker->stacks.limit += 2 * (uint64_t)(tracker->stacks.count - count_before);
    t->tracking->named = owner; // an allocation watches the frame too, so calls_leave will take this back
    return node;
}

static __attribute__((noinline)) void set_context(Tracker *tracker, StackNode *leaf, Actor actor) {
    uint32_t site = site_with_action(tracker, leaf->position, leaf->action);
    const Site *at = site_by_id(&tracker->sites, leaf->position);
    const StackNode *above = &tracker->stacks.nodes[leaf->parent];
    ContextKey key = {site, at->is_program ? site : above->program_site, at->is_own ? site : above->own_site,
                      action_class(leaf->action), actor};
    leaf->actor = actor;
    leaf->context = context_of(tracker, &tracker->contexts, key);
}

uint32_t stack_leaf(Tracker *tracker, Thread *t, Frame *owner, Action action) {
    if (UNLIKELY(tracker->stacks.count >= tracker->stacks.limit)) start_again(tracker);
    uint32_t index = owner ? find_frame(tracker, t, callers_node(tracker, t, owner), owner, action)
                           : find_child(tracker, 0, VM_SITE, action);
    StackNode *leaf = &tracker->stacks.nodes[index];
    Actor actor = actor_of(t, leaf->is_loading);
    if (UNLIKELY(leaf->actor != actor)) set_context(tracker, leaf, actor);
    return index;
}

NamedStack stack_of_thread(Tracker *tracker, Thread *t) {
    if (UNLIKELY(tracker->stacks.count >= tracker->stacks.limit)) start_again(tracker);
    Frame *owner = visible_frame(t);
    const uint32_t index = owner ? find_frame(tracker, t, callers_node(tracker, t, owner), owner, 0) : 0;
    // Only the return of a watched frame takes its name back.
    if (t->tracking->named > t->stack.watched_frame) t->tracking->named = t->stack.watched_frame;
    return (NamedStack){index ? tracker->stacks.base + index : 0,
                        actor_phase(actor_of(t, tracker->stacks.nodes[index].is_loading))};
}

uint32_t stack_lock_context(Tracker *tracker, Thread *t, Frame *owner, uint32_t class_id) {
    const Frame *named = t->tracking->named;
    const StackNode *below = &tracker->stacks.nodes[named && named->caller ? frame_tracking(named)->callers_node : 0];
    uint32_t program_site = 0, own_site = below->own_site;
    bool is_loading = below->is_loading;
    for (Frame *frame = owner; frame && frame >= named; frame = frame->caller) {
        if (!frame_is_visible(frame)) continue;
        uint32_t site = site_of_frame(t, frame);
        const Site *at = site_by_id(&tracker->sites, site);
        is_loading |= at->is_loading;
        if (at->is_program && !program_site) program_site = site;
        if (!at->is_own) continue;
        own_site = site;
        break;
    }
    if (!program_site) program_site = below->program_site;
    uint32_t site = owner ? site_of_frame(t, owner) : VM_SITE;
    return context_of(tracker, &tracker->contexts,
                      (ContextKey){site, program_site, own_site, class_id, actor_of(t, is_loading)});
}
