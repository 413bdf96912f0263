// The edges of happens-before that do not come from accesses: monitors, the lives of threads, class initialization,
// fences and the collector.
#pragma once

#include "vm/races/state.h"

void ordering_switch(Races *races, Thread *t);

// Call it first in every probe.
static inline ThreadRaces *ordering_thread(Races *races, Thread *t) {
    if (UNLIKELY(races->running_id != t->id)) ordering_switch(races, t);
    return t->races;
}

static inline void ordering_acquire(Races *races, ThreadRaces *own, Release *release) {
    release_acquire(races->joins, release, &own->known, own->id);
}

static inline void ordering_release(Races *races, ThreadRaces *own, Release *release) {
    release_add(races->joins, release, &own->known, own->id, races_next_epoch(races));
}

// The thread uses the class, which is initialized.
void ordering_use_class(Races *races, ThreadRaces *own, const Class *cls);
// The scrutiny of what C does now, for the frames that the thread has.
Scrutiny ordering_scrutiny(const Thread *t);

// Sets the probes.
void ordering_listen(Probes *probes);
void ordering_thread_free(ThreadRaces *own);
