// The stacks and the locks of past accesses, as trees whose nodes are shared. A call's parent is its caller; a lock's
// is the lock taken before it, or its thread. Nodes that no access names any more are swept.
#pragma once

#include "vm/races/state.h"

typedef enum { NODE_UNUSED, NODE_CALL, NODE_THREAD, NODE_LOCK, NODE_CLASS_LOCK } NodeKind;

typedef struct HistoryNode {
    union {
        int64_t method; // as method_edition_id gives
        uint64_t object_id;
        char *name; // of a thread
    };
    NodeId parent, next;
    union {
        uint32_t caller_bci;
        uint32_t class_id; // of a lock, or that it is the mirror of
    };
    uint32_t thread; // the id, in all but a call
    NodeKind kind : 8;
    bool is_program;
    bool is_direct; // it is the program's, or the program called it through unsynchronized classes alone
    bool is_marked;
} HistoryNode;

void history_create(History *history);
void history_free(History *history);

// Valid until the next node is made.
static inline HistoryNode *history_node(const Races *races, NodeId id) { return &races->history.nodes[id]; }
// NULL if its class has been unloaded.
const Method *history_method(const Races *races, NodeId call);

// The innermost frame, from `frame` down, that has its note; or NULL.
static inline const Frame *noted_frame(const Frame *frame) {
    while (frame && (!frame->code || frame->pc == frame->code->cells)) frame = frame->caller;
    return frame;
}

NodeId history_find_call(Races *races, const Frame *top);
NodeId history_find_actor(Races *races, Thread *t);

// The call that a frame with a note is in now.
static inline NodeId history_call(Races *races, const Frame *frame) {
    const FrameNote *note = frame_note(frame);
    return note->generation == races->history.generation && !frame->code->scopes ? note->call
                                                                                 : history_find_call(races, frame);
}

static inline NodeId history_actor(Races *races, Thread *t) {
    return t->races->actor ? t->races->actor : history_find_actor(races, t);
}

static inline bool history_is_full(const History *history) { return history->used > history->bucket_count; }
void history_mark(History *history, NodeId id);
// After all that the shadows name has been marked. The next sweep is due in proportion to `work`, which that took.
void history_sweep(Races *races, uint64_t work);
