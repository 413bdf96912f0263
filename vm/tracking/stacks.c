#include "vm/threads/scheduler.h"
#include "vm/tracking/state.h"

enum {
    NODES_BEFORE_RESET = 1 << 20,
    NODE_CAPACITY = 1 << 26, // one stack may go past the reset, and be as deep as -Xss allows
};

// What a frame keeps in Frame.tracking.
enum { CALLERS_NODE, CALLEE_LINK };

void stacks_create(Stacks *stacks) {
    stacks->nodes = memory_reserve(NODE_CAPACITY * sizeof(StackNode), "the call stacks");
    stacks->count = 1;
}

void stacks_free(Stacks *stacks) { memory_unreserve(stacks->nodes, NODE_CAPACITY * sizeof(StackNode)); }

void stacks_reset(Tracker *tracker) {
    if (tracker->stacks.count == 1) return;
    tracker->stacks.count = 1;
    tracker->stacks.nodes[0].first_child = 0;
    Thread *const *threads = scheduler_threads(tracker->vm);
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) threads[i]->tracking->named = NULL;
}

static uint32_t add_node(Tracker *tracker, uint32_t parent, uint32_t position, Action action) {
    Stacks *stacks = &tracker->stacks;
    bool is_allocation = action && action_kind(action) != ALLOCATION_NONE;
    uint32_t site = is_allocation ? site_with_action(tracker, position, action) : position;
    const Site *at = &tracker->sites.all[position];
    const StackNode *above = &stacks->nodes[parent];
    if (stacks->count == NODE_CAPACITY) fatal("a call stack is deeper than the %d frames of a trace", NODE_CAPACITY);
    stacks->nodes[stacks->count] = (StackNode){.action = action,
                                               .parent = parent,
                                               .site = site,
                                               .program_site = at->is_program ? site : above->program_site,
                                               .is_loading = at->is_loading || above->is_loading};
    return stacks->count++;
}

// The nodes for the calls that were inlined on the way to a scope.
static uint32_t add_inlined_callers(Tracker *tracker, uint32_t parent, const Code *code, uint16_t scope) {
    if (scope == 0) return parent;
    const Scope *inlined = &code->scopes[scope];
    parent = add_inlined_callers(tracker, parent, code, inlined->parent);
    const Method *caller = code_scope_method(tracker->vm, code, inlined->parent);
    return add_node(tracker, parent, site_at(tracker, caller, inlined->call_bci), 0);
}

static __attribute__((noinline)) uint32_t add_child(Tracker *tracker, Thread *t, uint32_t parent, Frame *frame,
                                                    Action action) {
    uint32_t above = frame ? add_inlined_callers(tracker, parent, frame->code, frame_point(frame)->scope) : parent;
    uint32_t child = add_node(tracker, above, frame ? site_of_frame(t, frame) : VM_SITE, action);
    StackNode *nodes = tracker->stacks.nodes;
    nodes[child].pc = frame ? frame->pc : NULL;
    nodes[child].next_sibling = nodes[parent].first_child;
    return nodes[parent].first_child = child;
}

// A child found far down the list moves to the front. Two that take turns, as in a recursion, stay where they are.
static inline uint32_t find_child(Tracker *tracker, Thread *t, uint32_t parent, Frame *frame, Action action) {
    StackNode *nodes = tracker->stacks.nodes;
    const Cell *pc = frame ? frame->pc : NULL;
    uint32_t previous = 0, passed = 0;
    for (uint32_t child = nodes[parent].first_child; child;
         previous = child, child = nodes[child].next_sibling, passed++) {
        if (nodes[child].pc != pc || nodes[child].action != action) continue;
        if (passed > 3) {
            nodes[previous].next_sibling = nodes[child].next_sibling;
            nodes[child].next_sibling = nodes[parent].first_child;
            nodes[parent].first_child = child;
        }
        return child;
    }
    return add_child(tracker, t, parent, frame, action);
}

static inline uint32_t callers_node(Tracker *tracker, Thread *t, Frame *owner) {
    const Frame *named = t->tracking->named;
    if (owner <= named) return (uint32_t)owner->tracking[CALLERS_NODE];
    Frame *frame = owner;
    for (; frame > named && frame->caller; frame = frame->caller)
        frame->caller->tracking[CALLEE_LINK] = (uintptr_t)frame;
    uint32_t node = frame->caller ? (uint32_t)frame->tracking[CALLERS_NODE] : 0;
    while (frame != owner) {
        if (frame_is_visible(frame)) node = find_child(tracker, t, node, frame, 0);
        frame = (Frame *)frame->tracking[CALLEE_LINK]; // NOLINT(performance-no-int-to-ptr)
        frame->tracking[CALLERS_NODE] = node;
    }
    t->tracking->named = owner;
    if (t->watched_frame < owner) t->watched_frame = owner; // so that calls_leave takes `named` back
    return node;
}

// Writes the rows of a node and of its ancestors that have none, from the root down.
static __attribute__((noinline)) void write_frames(Tracker *tracker, uint32_t leaf) {
    Stacks *stacks = &tracker->stacks;
    StackNode *nodes = stacks->nodes;
    uint32_t top = leaf;
    for (; nodes[top].parent && !nodes[nodes[top].parent].id; top = nodes[top].parent) {
        nodes[nodes[top].parent].context = top; // only leaves have one, so it can point the way back
    }
    for (uint32_t node = top;; node = nodes[node].context) {
        nodes[node].id = ++stacks->written;
        if (!tracker->sites.all[nodes[node].site].is_written) site_write(tracker, nodes[node].site);
        recorder_add_FRAMES(tracker->recorder,
                            (FrameRow){nodes[node].id - nodes[nodes[node].parent].id, nodes[node].site});
        if (node == leaf) return;
    }
}

const StackNode *stack_leaf(Tracker *tracker, Thread *t, Frame *owner, Action action) {
    if (UNLIKELY(tracker->stacks.count >= NODES_BEFORE_RESET)) stacks_reset(tracker);
    uint32_t index = find_child(tracker, t, owner ? callers_node(tracker, t, owner) : 0, owner, action);
    StackNode *leaf = &tracker->stacks.nodes[index];
    Phase phase = tracker->vm->phase < PHASE_PROGRAM     ? IN_STARTUP
                  : t->linking_depth || leaf->is_loading ? IN_LOADING
                                                         : IN_PROGRAM;
    uint32_t user = t->id << 2 | phase;
    if (UNLIKELY(leaf->user != user)) {
        if (!leaf->id && action_kind(action) != ALLOCATION_NONE) write_frames(tracker, index);
        leaf->user = user;
        leaf->context =
            context_of(tracker, (ContextKey){leaf->site, leaf->program_site, t->id, action_class(action), phase});
    }
    return leaf;
}
