// The strongly reachable heap, analysed. Its nodes are the indexes of the tracker's lives, so they are in the order of
// the objects' ids; node 0 stands above the roots.
#pragma once

#include "vm/inspect/snapshot/dominators.h"
#include "vm/inspect/snapshot/roots.h"

// It is valid until the program runs on.
typedef struct {
    const Tracker *tracker;
    NamedRoot *roots; // growable array
    uint32_t *parent; // the next node on a path to the root that explains most; itself at that root; 0 if unreachable
    Dominators dominators;
} HeapGraph;

HeapGraph heap_graph_build(Vm *vm);
void heap_graph_free(HeapGraph *graph);

static inline Object *heap_graph_object(const HeapGraph *graph, uint32_t node) {
    return life_object(graph->tracker, &graph->tracker->shown.lives[node]);
}
