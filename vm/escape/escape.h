// Static escape analysis. docs/escape.md describes it.
// Nothing here loads a class, collects, spends a tick or switches threads.
#pragma once

#include "vm/model/vm.h"

// Works out a verdict for each allocation in the methods that have run, tells the tracker if there is one, and prints
// it under -XX:+PrintEscapeAnalysis. Call the first at exit, and the second before a full collection: it judges the
// methods that may be unloaded.
void escape_judge_all(Vm *vm);
void escape_judge_unloadable(Vm *vm);
