#include "vm/cli/expansion.h"

#include "schemas/trace_file.h"
#include "support/fatal.h"
#include "support/memory.h"
#include "vm/cli/session.h"

#include <errno.h>

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void expand(const char *light_path, char *full_path) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (!freopen("/dev/null", "w", stdout) || !freopen("/dev/null", "w", stderr)) _exit(EXIT_TENURE_FAILURE);
    _exit(session_replay(light_path, NULL, &(TracePath){.path = full_path}, &(Recording){0}));
}

Recorder *expansion_open(const char *light_path, const char *neighbour, Error *err) {
    OWNED_TEXT full_path = text_format("%s.%d.trace", neighbour, (int)getpid());
    if (!trace_file_check_absent(full_path, err)) return error_prefix(err, "%s", full_path), NULL;
    const pid_t child = fork();
    if (child < 0) return error_set(err, "cannot start a process: %s", strerror(errno)), NULL;
    if (child == 0) expand(light_path, full_path);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    if (access(full_path, F_OK) != 0) {
        error_set(err, "%s: cannot write its full trace beside %s; `tenure replay TRACE -o full.trace` says why",
                  light_path, neighbour);
        return NULL;
    }
    Recorder *recorder = recorder_open_replay(full_path, err);
    unlink(full_path);
    return recorder;
}
