// The VM's part in a search for races. It offers each access to an exploring schedule, and tells `explore` what one run
// has shown.
#pragma once

#include "vm/model/vm.h"

// Sets vm->exploration and its probes, if the options ask for either.
void exploring_create(Vm *vm);
// Once the run has ended, and before its threads are freed: fills in the report, and shows what led to a failure.
void exploring_finish(Vm *vm, int exit_status);
void exploring_free(Vm *vm);
