// The explorer's side of its child processes (child.h).
#pragma once

#include "vm/cli/explore/child.h"

#include <signal.h>
#include <sys/types.h>
#include <time.h>

typedef struct {
    uint64_t index;
    uint64_t number, start_number; // of its files, and of its start's, which is 0 for a transcription
    CommandLine line;              // that would record it
    pid_t process;                 // 0 once it has been reaped
    int status;                    // its exit status then, or 128 + a signal's number
    RunResult outcome;             // likewise; zero if it left none
} Run;

// Starts zeroed, but for the first four.
typedef struct {
    const CommandLine *line;
    const char *folder;
    sigset_t child_mask;
    sigset_t interruptions; // blocked signals, at which a wait is given up

    uint64_t numbers; // given out
    Run *start;       // NULL while there is none
    int channel;
    time_t renewal; // of the start, on the monotonic clock
} Runner;

// Starts a run with the options of `tactic`, which may first take a new start. If that ends by itself or the wait for
// it is interrupted, it is returned in the run's place. NULL on failure.
Run *runner_start(Runner *runner, StringList tactic, RunPurpose purpose, Error *err);
// Starts the transcription of a run that is complete. NULL on failure.
Run *runner_transcribe(Runner *runner, const Run *run, Error *err);
// Ends the start, as is needed when the line has changed. Its runs go on.
void runner_stop(Runner *runner);

// Whether it has ended. Never waits.
bool run_reap(const Runner *runner, Run *run);
// Waits for it to end, and returns 0; or the signal that has interrupted the wait.
int run_await(const Runner *runner, Run *run);
// Copies what it printed to stdout and stderr.
void run_show_output(const Runner *runner, const Run *run);
// Kills it and the processes that it started, deletes its files, and frees it. `run` may be NULL.
void run_discard(const Runner *runner, Run *run);
