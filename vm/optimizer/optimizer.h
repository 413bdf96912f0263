// The optimisations that escape analysis allows: inlining, scalar replacement and lock elimination. See docs/escape.md.
// Nothing here loads a class, collects, spends a tick or switches threads.
#pragma once

#include "vm/classfile/body.h"
#include "vm/model/vm.h"

// Adds OP_warm at the entry and at each loop of a method that might gain from being optimised.
void optimizer_add_counters(Body *body);

typedef struct {
    Body body;
    // A growable array. Once a class that may override one of these is loaded, the body must not be entered again.
    const Method **assumed_final;
} Optimized;

// `start` is the `second` of an OP_warm, and the result is for taking over a frame that is there. It numbers its added
// locals as if the Frame's slots were locals too.
// Returns false if there is nothing to save. Otherwise the caller owns the result.
bool optimizer_run(Vm *vm, const Method *method, int32_t start, Optimized *result);
