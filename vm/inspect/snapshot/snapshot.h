// Writes the heap, as it is now, into the tables of a snapshot. It never collects or switches threads.
#pragma once

#include "recorder/snapshot_file.h"
#include "vm/model/vm.h"

// Publishes the file, and counts the objects in it. `place` goes into `heap_moment`. Every frame's pc is current.
bool snapshot_write(Vm *vm, SnapshotFile *file, const char *place, uint64_t *objects, Error *err);
