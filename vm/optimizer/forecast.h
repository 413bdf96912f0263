// Which allocations HotSpot's optimising compiler would remove. docs/escape.md describes how that is told.
#pragma once

#include "vm/model/vm.h"

// Call it at exit, after tracker_finish. It loads no class, and changes no code that runs.
void forecast_removals(Vm *vm);
