// Censuses: walks through the reachable heap that charge each object to a holder, such as a static field.
// A census reads the heap and writes rows. It changes nothing that Java can see.
#pragma once

#include "vm/tracking/tracking.h"

typedef struct Censuses Censuses;

Censuses *censuses_new(void);
void censuses_free(Censuses *censuses);
// Takes one if enough has happened since the last. Every frame must be current.
void census_if_due(const Thread *t);
// The thread's top frame, which C called, is about to be popped. That of `main` takes its locals with it.
void census_if_main_ends(Thread *t);
