// Adding instructions to a Body.
#pragma once

#include "vm/classfile/body.h"

// What a patch may need on the operand stack, beyond the code that it replaces.
enum { PATCH_STACK_SLOTS = 2 };

// Instructions to be inserted. Each takes the bci and scope that the patch has when it is added.
typedef struct {
    Instruction *instructions; // growable array
    uint16_t bci, scope;
} Patch;

static inline Patch patch_at(const Instruction *position) { return (Patch){NULL, position->bci, position->scope}; }

// Returns the new instruction, which is valid until the next is added.
Instruction *patch_add(Patch *patch, Opcode opcode, int32_t operand);
void patch_load(Patch *patch, BasicType type, uint32_t local);
void patch_store(Patch *patch, BasicType type, uint32_t local);
void patch_zero(Patch *patch, BasicType type);
// Cuts the int on top of the stack down to `type`, as a store or a return does.
void patch_narrow(Patch *patch, BasicType type);
void patch_forget(Patch *patch, uint32_t first_local, uint32_t count);

// Each frees the patch, and moves the instructions from `index` on. Jumps to `index` reach the patch, and the handlers
// of `index` cover it. The patch's own targets must already be right. `is_target` needs recomputing afterwards.
void body_insert(Body *body, int32_t index, Patch *patch);
// Before the first instruction, out of the reach of jumps and handlers.
void body_insert_at_entry(Body *body, Patch *patch);
// Leaves a nop in place of the old instruction.
void body_replace(Body *body, int32_t index, Patch *patch);
