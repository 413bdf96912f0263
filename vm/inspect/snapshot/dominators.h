// Dominators of a directed graph, by the semi-NCA algorithm (Georgiadis, 2005). Nothing here recurses.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Node 0 is the entry. The edges of node v go to targets[first_edge[v]] and on, up to first_edge[v + 1].
typedef struct {
    uint32_t count;
    size_t *first_edge;
    uint32_t *targets;
} Digraph;

// The caller frees both arrays, which are indexed by node. They hold 0 for a node that the entry does not reach.
typedef struct {
    uint32_t *dominator; // the immediate one
    uint64_t *retained;  // the sizes of all that it dominates, itself included
} Dominators;

typedef uint64_t NodeSize(const void *context, uint32_t node);

Dominators dominators_find(const Digraph *graph, NodeSize *size_of, const void *context);
