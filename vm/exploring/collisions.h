// What each preemption did: the first access of the preempted thread that another thread got to first, where one of
// the two changes the variable or both take one lock. Unlike a data race, that may be a volatile or a locked access.
// It only observes. Nothing here collects or switches threads.
#pragma once

#include "vm/probes/shared_access.h"

#include <stdio.h>

typedef struct Collisions Collisions;

Collisions *collisions_new(void);
// Takes NULL.
void collisions_free(Collisions *collisions);

// The thread is before an access; and now it makes it.
void collisions_approach(Collisions *collisions, const Thread *t, const SharedAccess *access);
void collisions_pass(Collisions *collisions, const Thread *t);
void collisions_preempt(Collisions *collisions, const Thread *t);

// The last few that differ, or nothing.
void collisions_print(const Collisions *collisions, FILE *out);
