// One run of `explore`: a child process that records the program into a scratch folder.
#pragma once

#include "vm/cli/explore_plan.h"

#include <signal.h>
#include <sys/types.h>

// Shared with the child.
typedef struct {
    RunReport report;
    bool has_trace; // the program started, and its trace is complete
} RunOutcome;

typedef struct {
    uint64_t index;
    pid_t process; // 0 once it has been reaped
    int status;    // its exit status then, or 128 + a signal's number
    char *trace_path, *stdout_path, *stderr_path;
    RunOutcome *outcome;
} Run;

// Starts the run that `plan` has for `seed`, with the signal mask `mask`. NULL on failure.
Run *run_start(const CommandLine *line, const Plan *plan, uint64_t seed, const char *folder, const sigset_t *mask,
               Error *err);
// Whether it has ended. Never waits.
bool run_reap(Run *run);
// Copies what it printed to stdout and stderr.
void run_show_output(const Run *run);
// Kills it and the processes that it started, deletes its files, and frees it. `run` may be NULL.
void run_discard(Run *run);
