// Tells listeners of each access to shared memory that could race, before it is made.
#pragma once

#include "vm/probes/shared_access.h"

// Embed it as the first member of the listener's own state.
typedef struct AccessListener AccessListener;
struct AccessListener {
    // Whether the thread's next access is worth describing.
    bool (*is_interested)(const Thread *t);
    // May switch threads, after which `access` is stale. The next listener gets a fresh one.
    void (*before)(AccessListener *self, Thread *t, const SharedAccess *access);
};

// Before the first method is translated. The caller keeps the listener.
void probes_listen(Vm *vm, AccessListener *listener);
void probes_free(Vm *vm);
