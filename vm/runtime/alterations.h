// Which methods an agent has changed, of those that have an intrinsic.
#pragma once

#include "vm/model/vm.h"

// Sets Method.is_altered where the class's latest edition differs from the file that its intrinsics were written for.
// Never collects or throws.
void alterations_note(const Vm *vm, Class *cls, const ClassFile *original);
