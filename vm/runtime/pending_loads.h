// The classes that each thread is in the middle of loading, by which a cycle is told. Nothing here collects or throws.
#pragma once

#include "vm/model/vm.h"

typedef enum { PENDING_REQUEST, PENDING_SUPERTYPES } PendingStep;

typedef struct {
    const Thread *thread;
    const Loader *loader;
    const Symbol *name;
    PendingStep step;
} PendingLoad;

void pending_load_begin(PendingLoad load);
void pending_load_end(PendingLoad load);
bool load_is_pending(PendingLoad load);
