// Moving running frames from a translation that was replaced to its successor. C may hold a frame's pc, so the frames
// are left alone: the old code's instructions become `migrate`, and each frame moves when it next reaches one.
// Nothing here collects or switches threads.
#pragma once

#include "vm/interpreter/operations.h"

// Towards closer watching, a frame moves before its next bytecode. Otherwise it moves at the next target of a jump.
void migration_begin(Vm *vm, Code *old, CodeWatch wanted);
// The frame has come to the `migrate` at `pc`. Its own pc is still the instruction that it was last in when C ran, or
// else `pc` itself, at a handler. Changes its code, and returns where to go on.
Cell *migration_move(Vm *vm, Frame *frame, const Cell *pc);
// Takes NULL.
void migration_free(struct Migration *migration);
