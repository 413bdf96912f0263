// Where in a graph each value is alive. A node reads at an even position, and writes at the next.
#pragma once

#include "vm/compiler/ir/ir.h"

typedef struct Span Span;
struct Span {
    uint32_t from, to; // both included
    Span *next;
};

typedef struct {
    Span *spans;       // ascending, and apart; NULL for a node that is no value
    uint32_t position; // at which the node reads
    float weight;      // how often it is written and read, by guess
} Lifetime;

typedef struct {
    Lifetime *of; // by IrNode.id
    uint32_t position_count;
} Lifetimes;

Lifetimes lifetimes_find(IrGraph *graph);
