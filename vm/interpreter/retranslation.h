// Replacing a method's translation. Java cannot tell: every translation spends the same ticks and keeps the same
// objects alive. Nothing here collects or switches threads.
#pragma once

#include "vm/model/code.h"

// All later calls of the method run code that is watched that closely, or as closely as the whole run is. Frames that
// are in the old code stay there, and it is freed some time after the last has left.
// Returns false, and changes nothing, for a method that has not run, or whose code counts its warmth for
// -XX:+DoEscapeAnalysis: that count decides when Java sees allocations go.
bool method_retranslate(Vm *vm, Method *method, CodeWatch watch);

// For -XX:+RetranslateOften: changes each of the thread's innermost methods between the fast and the plain translation.
void retranslate_for_testing(Thread *t);
