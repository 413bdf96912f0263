// Running the code that vm/escape has optimised.
// Calls always enter a method's first translation. Once a `warm` there trips, it becomes a `take_over`, and each frame
// that reaches it changes to the optimised code. The Frame stays where it is, since the added locals lie above it.
// Nothing here collects or switches threads.
#pragma once

#include "vm/interpreter/operations.h"

// Turns a `warm` of `code` into a `take_over`, or into a jump if there is nothing to save.
void optimized_install(Vm *vm, Code *code, Cell *warm);
// Checks a `take_over` against the classes loaded since last time. If one spoils it, makes it a `warm` again.
bool optimized_revalidate(const Vm *vm, Cell *take_over);
