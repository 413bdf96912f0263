// Looks for the simplest schedule that fails as a run did.
#pragma once

#include "vm/cli/explore/run.h"

typedef struct {
    Run *run; // the simplest that was found; the one given if none was
    size_t first_preemptions, preemptions;
    uint64_t tries;
    bool is_shrunk; // `run` follows a script
    bool is_least;  // it passes if any one turn or preemption is taken out
} Shrunk;

// Takes over `failure`, which is complete and was not cut short. An interruption only ends the search.
Shrunk shrink_failure(Runner *runner, Run *failure);
