#include "vm/runtime/pending_loads.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "vm/runtime/state.h"

static ptrdiff_t position_of(PendingLoad load) {
    const PendingLoad *all = load.thread->vm->runtime->pending_loads;
    for (ptrdiff_t i = arrlen(all) - 1; i >= 0; i--) {
        if (all[i].thread == load.thread && all[i].loader == load.loader && all[i].name == load.name &&
            all[i].step == load.step) {
            return i;
        }
    }
    return -1;
}

void pending_load_begin(PendingLoad load) { arrput(load.thread->vm->runtime->pending_loads, load); }

void pending_load_end(PendingLoad load) {
    const ptrdiff_t position = position_of(load);
    ASSERT(position >= 0, "the loading of %s ends, and never began", load.name->text);
    arrdel(load.thread->vm->runtime->pending_loads, position);
}

bool load_is_pending(PendingLoad load) { return position_of(load) >= 0; }
