// What `explore` has learnt of a program, and the schedule that it tries next.
#pragma once

#include "vm/exploring/run_report.h"
#include "vm/options/command_line.h"

typedef struct KnownPoint KnownPoint;
typedef struct KnownSite KnownSite;

// Starts zeroed, but for the first two. Reports are to come in the order of their seeds.
typedef struct {
    bool has_own_schedule; // the user gave --schedule
    bool only_holds;       // and that is `hold`
    KnownPoint *points;    // hash map
    RaceSite *seen_sites;  // hash map
    bool saw_short_timeouts;

    // The same, as of the latest plan_settle.
    KnownPoint *usable; // growable array, by key
    bool starving_pays;
    KnownSite *sites; // hash map
    bool has_crowd;   // many threads pass one site
} Plan;

void plan_learn(Plan *plan, const RunReport *report);
// Lets the runs planned from now on use all that has been learnt.
void plan_settle(Plan *plan);
void plan_free(Plan *plan);

// Each of these fills an empty `tactic` with the options that are one run's own.

// Runs are planned in the order of their seeds.
void plan_run(Plan *plan, uint64_t seed, CommandLine *tactic);
// Those of the run that had that line.
void plan_repeat(const CommandLine *line, CommandLine *tactic);
// `turns` is a growable array that is not empty.
void plan_script(const Turn *turns, const char *seed, CommandLine *tactic);
