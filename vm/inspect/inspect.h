// Stopping a replay to look at it: --stop-at, --step, --heap-dump and --snapshot. Until it ends the run, it changes
// nothing.
#pragma once

#include "vm/tracking/tracking.h"

// Sets vm->inspector and its probe, if vm->options ask for a stop.
void inspect_create(Vm *vm);
void inspect_free(Vm *vm);

// The program has printed this on stream 1 or 2.
void inspect_output(Vm *vm, int32_t stream, const uint8_t *bytes, size_t size);
// As in TrackerUpcalls.
void inspect_at_collection(Vm *vm);
void inspect_at_moment(Vm *vm, CensusMoment moment);

// The run is ending by itself, before the stop or amid the steps. Says so, and returns the status to exit
// with: 0 if the stop was reached, and otherwise 1. A snapshot that is still due is written here.
int inspect_at_exit(Thread *t);
