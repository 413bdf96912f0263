// Observed escapes. Each object is shared at most once, so all the spreading together takes linear time.
#pragma once

#include "vm/tracking/state.h"

// An object has become reachable from a root that all threads see, by what the running thread is doing.
void sharing_to_root(Thread *t, Object *object);

// The verdict on an object whose stamp is final, as fate_escape gives it. Its site has a row.
static inline uint64_t observed_escape(Tracker *tracker, const Life *life) {
    bool outlived_call = !life->call_is_open && life->stamp > life->call_end;
    EscapeReason reason = life->reason          ? (EscapeReason)life->reason
                          : outlived_call       ? ESCAPED_FIELD
                          : life->argument_site ? ESCAPED_ARGUMENT
                                                : ESCAPED_NOT;
    uint32_t site = reason == ESCAPED_NOT ? 0 : reason == ESCAPED_ARGUMENT ? life->argument_site : life->escape_site;
    if (UNLIKELY(site_by_id(&tracker->sites, site)->needs_row)) site_write(tracker, site);
    return fate_escape(reason, site, life->is_shared);
}
