// Charging the objects of a Tree to holders. A holder is a root, or a field on the way from one. All instances of a
// field that are reached by the same steps are one holder, and so are the threads of a pool.
#pragma once

#include "vm/tracking/census/tree.h"

enum { NO_HOLDER = 0 };

typedef struct {
    uint64_t objects, bytes, waiting_bytes, loaders, metaspace_bytes;
} Holding;

typedef struct {
    Step step;
    uint64_t name_hash; // the same in every census
    uint32_t parent;    // NO_HOLDER for a root
    uint32_t depth;
    uint32_t instances;
    Holding holding;             // with that of its children
    uint32_t target;             // the node that its largest instance points to
    uint32_t newest_part;        // a node, or NO_NODE
    uint32_t newest_loader;      // likewise, with its children
    uint32_t rival, rival_votes; // the holder that shares most of its elements, by a majority vote
    bool is_wanted;              // it gets rows however little it holds
    uint32_t id;                 // in those, once the ledger has it; or 0
} Holder;

// Sets the rest of each Node. Returns a growable array, from index 1, in which a parent comes before its children.
Holder *holders_charge(Tree *tree);
// As in the table `holders`. The caller frees it.
char *holder_name(const Holder *holder);
