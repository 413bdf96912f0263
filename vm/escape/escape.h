// Static escape analysis, and the optimisations that it allows. docs/escape.md describes both.
// Nothing here loads a class, collects, spends a tick or switches threads.
#pragma once

#include "vm/classfile/body.h"
#include "vm/model/vm.h"

// Works out a verdict for each allocation in the methods that have run, tells the tracker if there is one, and prints
// it under -XX:+PrintEscapeAnalysis. Call the first at exit, and the second before a full collection: it judges the
// methods that may be unloaded.
void escape_judge_all(Vm *vm);
void escape_judge_unloadable(Vm *vm);

// Adds OP_warm at the entry and at each loop of a method that might gain from being optimised.
void escape_add_counters(Body *body);

// No optimised frame is more than this many times the size of the original.
enum { MAX_FRAME_GROWTH = 8 };

typedef struct {
    Body body;
    // A growable array. Once a class that may override one of these is loaded, the body must not be entered again.
    const Method **assumed_final;
} Optimized;

// `start` is the `second` of an OP_warm, and the result is for taking over a frame that is there. It numbers its added
// locals as if the Frame's slots were locals too.
// Returns false if there is nothing to save. Otherwise the caller owns the result.
bool escape_optimize(Vm *vm, const Method *method, int32_t start, Optimized *result);
