// Child processes, and what the OS tells of any process. See host.h for the conventions.
#pragma once

#include "vm/host/host.h"

enum { HOST_NEW_PIPE = -1 };

typedef struct {
    char **arguments;      // ends in NULL; the first is the program, found through this process's PATH
    char **environment;    // ends in NULL; NULL for this process's own
    const char *directory; // NULL for the current one
    bool merge_errors;     // the child's stderr goes where its stdout does
    // What the child gets as its standard streams: descriptors, or HOST_NEW_PIPE. A successful spawn replaces each with
    // this side of the new pipe, or with -1 where it made none.
    int32_t streams[3];
} HostSpawn;

typedef struct {
    int64_t parent, user;
    int64_t start_millis; // since 1970
    int64_t cpu_nanos;
} HostProcess;

// Returns the process id.
int32_t host_spawn(Host *host, HostSpawn *spawn);
// The exit status of a child that has ended, or 128 plus the signal that ended it. -EAGAIN while it runs.
int32_t host_child_status(Host *host, int32_t pid, bool reap);
int32_t host_kill(Host *host, int32_t pid, int32_t signal);
int32_t host_process_stat(Host *host, int32_t pid, HostProcess *process);
// Returns the number of processes. The caller frees *pids.
int32_t host_process_list(Host *host, int32_t **pids);
