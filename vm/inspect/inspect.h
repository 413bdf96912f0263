// Stopping a replay to look at it: --stop-at, --step and --heap-dump. Until it ends the run, it changes nothing.
#pragma once

#include "vm/model/vm.h"

// Sets vm->inspector, if vm->options ask for a stop.
void inspect_create(Vm *vm);
void inspect_free(Vm *vm);

// With an inspector, the plain translation calls this before every bytecode, with t->frame and its pc current.
// It never collects or switches threads, and does not return once all that was asked for is printed.
void inspect_before_bytecode(Thread *t);
// The run is ending by itself, before the stop or amid the steps. Says so, and returns the status to exit
// with: 0 if the stop was reached, and otherwise 1.
int inspect_at_exit(Thread *t);
