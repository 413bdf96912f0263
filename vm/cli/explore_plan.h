// What `explore` has learnt of a program, and the schedule that it tries next.
#pragma once

#include "vm/exploring/run_report.h"
#include "vm/options/command_line.h"

typedef struct KnownPoint KnownPoint;

// Starts zeroed. It does not depend on the order in which reports come in.
typedef struct {
    KnownPoint *points; // hash map
    bool saw_short_timeouts;

    // The same, as of the latest plan_settle.
    KnownPoint *usable; // growable array, by key
    bool starving_pays;
} Plan;

void plan_learn(Plan *plan, const RunReport *report);
// Lets the runs planned from now on use all that has been learnt.
void plan_settle(Plan *plan);
// Sets the seed, the schedule and the focus of one run. A --schedule that the user gave is kept.
void plan_run(const Plan *plan, uint64_t seed, CommandLine *line);
void plan_free(Plan *plan);
