// Telling that a thread spins, so that the schedule can run the one it waits for.
// It is a guess, and a wrong one costs only a switch. Nothing here collects or switches threads.
#pragma once

#include "vm/probes/shared_access.h"

// One place that a thread may be polling. Starts zeroed.
typedef struct SpinWatch {
    const Object *object; // only compared, so it may be stale; NULL for none
    uint64_t offset;
    uint8_t low_byte; // of the value last seen there
    uint32_t looks;   // that found this value
    uint32_t others;  // accesses to other places since the last look
    bool has_written; // to any of those
    uint32_t moves;   // from one place to another
    uint32_t alarms;  // how often the thread has been found spinning
} SpinWatch;

// Notes an access that the thread is about to make. True if it keeps coming back to a value that does not change.
bool spin_watch_note(SpinWatch *watch, const Vm *vm, const SharedAccess *access);
