// A virtual machine from start to exit.
#pragma once

#include "vm/model/vm.h"
#include "vm/runtime/binding.h"
#include "vm/tracking/tracking.h"

// The caller keeps all of it, and finishes the trace.
typedef struct {
    const Options *options;
    Host *host;         // which says where inputs come from
    Recorder *recorder; // which takes what is watched; NULL if there is no trace
    TrackingDepth depth;
    const NativeLibrary *natives;
} RunSetup;

typedef struct {
    bool started;           // whether the main class was found
    int32_t release_wanted; // the newest release of Java that a class was refused for needing, or 0
} RunOutcome;

// Boots the class library, runs the program and returns its exit status.
int vm_run(const RunSetup *setup, RunOutcome *outcome);

// The VM inside vm_run, or NULL: for a crash report and the host's log, which have nothing else to start from.
Vm *vm_running(void);
