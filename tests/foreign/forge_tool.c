// forge_tool TRACE STRIDE: replays a trace of native code, as if a stranger had changed it and set every checksum
// right. At every STRIDE-th byte of what C did, a copy of the process goes on with another byte there. Each copy may
// end in any way but by a signal. It prints how many there were, and how many were told that the trace is impossible.
#include "recorder/inputs.h"
#include "support/fatal.h"
#include "tests/foreign/host_state.h"
#include "vm/boot/lifecycle.h"
#include "vm/cli/description.h"
#include "vm/natives/library.h"
#include "vm/options/parser.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

enum { READS_AFTER_FORGERY = 300, EXIT_IMPOSSIBLE = 99, PATIENCE_SECONDS = 20 };

typedef struct {
    Recorder *recorder;
    Host *host;
    uint64_t stride, position, forgeries, refusals;
    int32_t reads_left; // in a copy; else 0
} Forger;

static void become_copy(Forger *forger, uint8_t *byte) {
    const uint64_t random = XXH3_64bits(&forger->position, sizeof forger->position);
    *byte ^= (uint8_t)(random & 1 ? 1U << (random >> 8) % 8 : 1 + (random >> 8) % UINT8_MAX);
    forger->reads_left = READS_AFTER_FORGERY;
    dup2(STDOUT_FILENO, STDERR_FILENO);
    alarm(PATIENCE_SECONDS);
}

static void await_copy(Forger *forger) {
    int status;
    wait(&status);
    if (WIFSIGNALED(status) && WTERMSIG(status) != SIGALRM)
        fatal("a forgery of byte %ju ends with SIG%s", (uintmax_t)forger->position, sigabbrev_np(WTERMSIG(status)));
    forger->forgeries++;
    forger->refusals += WIFEXITED(status) && WEXITSTATUS(status) == EXIT_IMPOSSIBLE;
}

static void read_log(void *context, uint8_t *bytes, size_t size) {
    Forger *forger = context;
    recorder_read_input(forger->recorder, bytes, size);
    if (forger->reads_left) {
        if (--forger->reads_left == 0) _exit(0);
        return;
    }
    if (!host_is_reading_of_c(forger->host) || size != 1 || ++forger->position % forger->stride != 0) return;
    if (fork() == 0) {
        become_copy(forger, bytes);
    } else {
        await_copy(forger);
    }
}

static bool has_ended(void *context) { return recorder_inputs_have_ended(((Forger *)context)->recorder); }

static void diverged(void *context, const char *what) {
    if (!((Forger *)context)->reads_left) fatal("%s", what);
    _exit(strstr(what, "impossible answer to the host call C_") ? EXIT_IMPOSSIBLE : 0);
}

int main(int argc, char **argv) {
    Error err;
    if (argc != 3) fatal("usage: forge_tool TRACE STRIDE");
    Forger forger = {.recorder = recorder_open_replay(argv[1], &err), .stride = strtoull(argv[2], NULL, 10)};
    if (!forger.recorder) fatal("%s", err.message);
    CommandLine line = {0};
    description_read(forger.recorder, &line);
    Options options = options_defaults();
    StringList notes = NULL;
    if (!options_parse(&options, &line, &notes, &err)) fatal("%s", err.message);

    const int report = dup(STDOUT_FILENO);
    dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
    const HostLog log = {.context = &forger, .read = read_log, .has_ended = has_ended, .diverged = diverged};
    forger.host = host_open(HOST_REPLAY, &log, NULL, &err);
    RunOutcome outcome;
    vm_run(&(RunSetup){.options = &options, .host = forger.host, .depth = TRACK_NOTHING, .natives = &native_library},
           &outcome);
    if (!forger.reads_left) dprintf(report, "%ju %ju\n", (uintmax_t)forger.forgeries, (uintmax_t)forger.refusals);
    _exit(0);
}
