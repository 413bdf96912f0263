// Running the code that vm/optimizer has made.
// Calls always enter a method's first translation. Once a `warm` there trips, it becomes a `take_over`, and each frame
// that reaches it changes to the optimised code. The Frame stays where it is, since the added locals lie above it.
// Nothing here collects or switches threads.
#pragma once

#include "vm/interpreter/operations.h"

typedef struct Optimization {
    uint32_t warmth;              // arrivals at its counters since one last tripped
    uint32_t checked_classes;     // the ids below this are known not to override `assumed_final`
    const Method **assumed_final; // growable array
    Code *next;                   // another translation of the method, which this one owns
} Optimization;

static inline Code *optimized_next(const Code *code) { return code->optimization ? code->optimization->next : NULL; }

// Turns a `warm` of `code` into a `take_over`, or into a jump if there is nothing to save.
void optimized_install(Vm *vm, Code *code, Cell *warm);
// Checks a `take_over` against the classes loaded since last time. If one spoils it, makes it a `warm` again.
bool optimized_revalidate(const Vm *vm, Code *code, Cell *take_over);
