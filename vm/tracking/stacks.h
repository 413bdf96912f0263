// The tree of call stacks. A frame remembers the node of its callers, so naming a stack costs by the frames pushed
// since the last time. The tree is a cache of bounded size: when it is full it starts again, and stacks get new ids.
#pragma once

#include "vm/tracking/sites.h"

typedef struct {
    const Cell *pc; // with `action`, its key among its siblings; NULL in a node that only leads to an inlined scope's
    Action action;
    uint32_t first_child, next_sibling;
    uint32_t context; // of a leaf, as used last
    uint64_t id;      // in the table `frames`; 0 until an object is allocated here or beyond
    uint32_t user;    // the thread and phase that `context` is for
    uint32_t parent;
    uint32_t site, program_site : 31, is_loading : 1;
} StackNode;

typedef struct {
    StackNode *nodes; // the root is at 0
    uint32_t count;
    uint64_t written; // rows of `frames`
} Stacks;

void stacks_create(Stacks *stacks);
void stacks_free(Stacks *stacks);
// Needed whenever code is freed, since nodes go by its addresses.
void stacks_reset(Tracker *tracker);

// The leaf for an action of `owner`, which is the thread's innermost visible frame or NULL. It has its context, and if
// the action is an allocation, its id. It is valid until the next call.
const StackNode *stack_leaf(Tracker *tracker, Thread *t, Frame *owner, Action action);

static inline Phase stack_phase(const StackNode *leaf) { return (Phase)(leaf->user & 3); }
