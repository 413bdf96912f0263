// A virtual machine from start to exit.
#pragma once

#include "vm/model/vm.h"
#include "vm/runtime/binding.h"
#include "vm/tracking/tracking.h"

// Boots the class library, runs the program and returns its exit status. `recorder` is NULL under `run`. The caller
// keeps all the arguments, and finishes the trace. `started` says whether the main class was found.
int vm_run(const Options *options, Host *host, Recorder *recorder, const NativeLibrary *natives, bool *started);

// Ends the run at once, with no shutdown hooks: the tracker finishes, and vm_run returns `status`.
_Noreturn void vm_exit(Thread *t, int status);

// Prints, as `java` does, that start-up failed with this error, and exits with status 1. `message` may be NULL.
_Noreturn void vm_fail_to_start(Thread *t, const char *error_class, const char *message);

// The VM inside vm_run, or NULL: for a crash report, which has nothing else to start from.
const Vm *vm_running(void);
