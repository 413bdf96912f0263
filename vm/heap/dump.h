// Heap dumps in HPROF, the format that VisualVM and Eclipse MAT read.
#pragma once

#include "vm/host/host.h"
#include "vm/model/vm.h"

// Writes every object that has not been collected, with the classes, roots and stacks, and returns the bytes written.
// The caller closes `output`, which reports a failed write. Never collects, and changes nothing that Java can see.
uint64_t heap_dump(Vm *vm, HostOutput *output);
