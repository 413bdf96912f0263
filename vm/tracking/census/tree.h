// The reachable heap as a tree: each object under the one that it was first reached from.
//
// Whatever dominates an object lies on its path, so an object that one holder alone keeps alive is charged to it. One
// that several keep goes to the root that explains most: the program's statics, then the locals of its outermost calls,
// threads, the JDK's statics, and last the locals that come and go. A live thread and a class that is never unloaded
// are roots of their own, however else they can be reached.
#pragma once

#include "vm/tracking/state.h"

typedef enum {
    HOLDER_STATIC,
    HOLDER_FIELD,
    HOLDER_LOCAL,
    HOLDER_THREAD,
    HOLDER_THREAD_LOCAL,
    HOLDER_CLASS,
    HOLDER_VM,
    HOLDER_JNI_GLOBAL,
    // What these two hold is not strongly reachable.
    HOLDER_SOFT,
    HOLDER_FINALIZER,
} HolderKind;

// How a holder is named. It is valid until the program runs on.
typedef struct {
    HolderKind kind;
    const Field *field;   // of a static or a field; of a ThreadLocal, the static that it is in, or NULL
    const Method *method; // of a local, with its slot and a bytecode at which it is live; or a JNI reference's maker
    uint16_t slot, bci;
    const Thread *thread; // of a local or a thread
} Step;

// For a slot that frame_visit_references shows.
Step step_of_local(const Thread *thread, const Frame *frame, Object *const *slot);

enum { NO_NODE = 0 };

typedef struct {
    uint32_t life;
    uint32_t parent; // NO_NODE for a root
    uint32_t owner;  // the parent, or if other paths from the same root lead here too, the node where they part
    uint32_t via;    // the offset in the parent, or 0 if no field holds it; for a root, the index of its Step
    uint32_t rival;  // a collection's part that points to it too, or NO_NODE
    uint32_t words;  // its own size and that of all below it, saturating
    uint32_t holder : 28;
    uint32_t is_waiting : 1; // garbage that the next collections will free
    uint32_t is_part : 1;    // of the collection that its holder points to
} Node;

typedef struct {
    Tracker *tracker;
    Node *nodes; // from index 1. A parent comes before its children
    uint32_t count;
    uint32_t strong_count; // the nodes from here on are not strongly reachable
    uint32_t *by_life;     // a node, or NO_NODE
    Step *roots;           // growable array
} Tree;

// The arrays of one tree after another, since fresh pages are slow to get and to give back. It starts zeroed.
typedef struct {
    Node *nodes;
    uint32_t *by_life;
    size_t capacity;
} TreeRoom;

void tree_room_free(TreeRoom *room);

// Sets all of each Node up to `words`.
Tree tree_build(Tracker *tracker, TreeRoom *room);
void tree_free(Tree *tree);

static inline const Life *node_life(const Tree *tree, const Node *node) {
    return &tree->tracker->shown.lives[node->life];
}
static inline Object *node_object(const Tree *tree, const Node *node) {
    return life_object(tree->tracker, node_life(tree, node));
}
static inline uint32_t tree_find(const Tree *tree, const Object *object) {
    return tree->by_life[life_index(&tree->tracker->shown, object)];
}
