// The detector of data races: two accesses to one variable, of which one writes and not both are atomic, that the Java
// memory model does not order (vector clocks with epochs: Flanagan and Freund, 2009).
// It only looks, so it can listen to any run or replay that has a tracker, under any schedule.
//
// To use it, point Options.races at an empty RaceList before the VM is made. The list is whole after every step, so it
// can be read when the run has ended, or has been ended by `fatal`.
#pragma once

#include "vm/model/vm.h"

// Both do nothing unless vm->options->races is set. The first comes before the interpreter is made, and the second
// after the threads are freed.
void races_create(Vm *vm);
void races_free(Vm *vm);
// For any thread that is about to be freed.
void races_thread_free(Thread *t);
