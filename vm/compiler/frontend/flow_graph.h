// The blocks and loops of a translation, as they are reached from one cell without an exception.
#pragma once

#include "vm/model/code.h"

enum { NO_BLOCK = UINT16_MAX, MOST_CELLS = 12000 };

typedef struct {
    uint32_t first; // cell
    uint32_t loop_depth;
    uint64_t *read, *written; // the slots that the loop uses, if this is its header; else NULL
} FlowBlock;

typedef struct {
    FlowBlock *blocks;  // growable array: each comes before all that it leads to, but for the headers of its loops
    uint16_t *block_at; // for each cell, the block that starts there
    bool has_loops;
} FlowGraph;

// For at most MOST_CELLS. A block also starts after each instruction that may come out in several ways, such as a call.
// Jumps back to before `entry` are left out: they lead to an outer loop, which is entered by itself.
FlowGraph *flow_graph_make(const Code *code, uint32_t entry);
// Takes NULL.
void flow_graph_free(FlowGraph *flow);
