// What is done to a graph between the front end and the emitter, in this order.
#pragma once

#include "vm/compiler/ir/ir.h"

// Replaces each phi that has only one value, and drops what nothing needs. Sets IrNode.use_count.
void ir_simplify(IrGraph *graph);
// Decides the bank of each value that could lie in either.
void ir_choose_banks(IrGraph *graph);

// Locations that the allocator may give out, in the order in which it tries them.
typedef struct {
    const Location *items;
    uint32_t count;
} LocationList;

typedef struct {
    LocationList integers, floats;
    LocationList lasting_integers; // the same, but first those that C preserves
    Location first_spill, count;
} Target;

// Gives each value one Location for its whole life. False if there are too few.
bool ir_allocate_locations(IrGraph *graph, const Target *target);
