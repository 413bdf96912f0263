// The replay's processes. All are children of the broker, in a process group that the sandbox keeps them from leaving.
// A warden leads that group, and kills it as soon as the broker has gone, however that happens.
#pragma once

#include "support/error.h"

#include <stdint.h>
#include <sys/types.h>

typedef struct {
    pid_t id; // 0 for none. It is not reaped before process_end, so the id is never another's
    int channel;
} Process;

typedef struct {
    pid_t warden;
    int lifeline;   // the warden waits for its end
    int complaints; // the other end of their stderr, which never blocks
    pid_t *killed;  // growable array: not yet reaped
} Processes;

typedef int ReplayMain(void *context);

// Starts the warden and the first process, which exits with what `run` returns. That has no descriptor of the user's,
// its socket is FIRST_CHANNEL, and SECOND_CHANNEL is its to close.
bool processes_start(Processes *all, ReplayMain *run, void *context, Process *first, Error *err);
// Returns once all are gone.
void processes_end(Processes *all);

// Tells a process that awaits a reply to fork. The result has no id if that fails.
Process process_fork(const Processes *all, Process parent);
void process_end(Processes *all, Process process);
// Ends one that has stopped talking, and returns the status to exit with.
int process_lose(Process process);
// The size of all the pages that it holds; and its share of them, which takes far longer to tell.
uint64_t process_resident_memory(Process process);
uint64_t process_share_of_memory(Process process);
