// The tree of call stacks. A frame remembers the node of its callers, so naming a stack costs by the frames pushed
// since the last time. The tree is a cache of bounded size: when it is full it starts again, and stacks get new ids.
#pragma once

#include "vm/tracking/contexts.h"
#include "vm/tracking/life.h"
#include "vm/tracking/sites.h"

// Most nodes have few children, which are found in a list. Those past the first few are found by a hash.
typedef struct {
    uint64_t calls;                // a hash of the methods and bytecodes from the root to here, and of the action
    uint32_t position : SITE_BITS; // with `action`, its key among its siblings
    uint32_t listed_children : 3;
    uint32_t is_loading : 1; // it or an ancestor is loading code
    Action action;           // 0 for a call; an allocation is a leaf
    uint32_t parent;
    uint32_t next; // in its list or its hash chain
    union {
        struct {
            uint32_t first_child, program_site, own_site;
        };
        struct { // of a leaf, as used last
            uint32_t context;
            Actor actor;
        };
    };
} StackNode;

typedef struct {
    StackNode *nodes; // the root is at 0
    uint32_t *chains;
    uint32_t count;
    uint64_t limit; // at this count the tree starts again
    uint64_t base;  // a node's id in the table `frames` is this plus its index
} Stacks;

void stacks_create(Stacks *stacks);
void stacks_destroy(Stacks *stacks);

typedef struct {
    uint64_t id; // in the table `frames`; 0 if there is no visible frame
    Phase phase;
} NamedStack;

// Where a thread is now. It need not be the running one.
NamedStack stack_of_thread(Tracker *tracker, Thread *t);

// For both, `owner` is the thread's innermost visible frame, or NULL.
// The index of the leaf for an allocation, with its context set.
uint32_t stack_leaf(Tracker *tracker, Thread *t, Frame *owner, Action action);
// The slot of a lock event's context, which needs no nodes.
uint32_t stack_lock_context(Tracker *tracker, Thread *t, Frame *owner, uint32_t class_id);
