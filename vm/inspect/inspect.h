// Stopping a replay to look at it: --stop-at, --step and --heap-dump. Until it ends the run, it changes nothing.
#pragma once

#include "vm/model/vm.h"

// Sets vm->inspector and its probe, if vm->options ask for a stop.
void inspect_create(Vm *vm);
void inspect_free(Vm *vm);

// The run is ending by itself, before the stop or amid the steps. Says so, and returns the status to exit
// with: 0 if the stop was reached, and otherwise 1.
int inspect_at_exit(Thread *t);
