// Reading the heap while compiling, to guess what a chain of loads from a constant gives. Unsafe can change even a
// final field, so the code still loads it, and checks whatever it has built on.
#pragma once

#include "vm/compiler/frontend/builder.h"

// Each gives `loaded` a hint if its place has one, and seldom changes.
void hint_field(const Builder *b, IrNode *loaded, const IrNode *object, uint32_t offset, BasicType type);
void hint_element(const Builder *b, IrNode *loaded, const IrNode *array, const IrNode *index);
