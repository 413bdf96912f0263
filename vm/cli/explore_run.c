#include "vm/cli/explore_run.h"

#include "support/memory.h"
#include "vm/cli/commands.h"
#include "vm/cli/resolve.h"
#include "vm/cli/session.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static bool redirect(int descriptor, const char *path, int flags, Error *err) {
    int opened = open(path, flags, 0600);
    if (opened < 0 || dup2(opened, descriptor) < 0) return error_set(err, "cannot open %s: %s", path, strerror(errno));
    if (opened != descriptor) close(opened);
    return true;
}

// Each run can read a file from its start. A pipe or a terminal could serve only one of them.
static const char *input_path(void) {
    struct stat input;
    return fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode) ? "/proc/self/fd/0" : "/dev/null";
}

static int record_in_child(const Run *run, CommandLine *line) {
    Error err;
    bool ready = redirect(STDIN_FILENO, input_path(), O_RDONLY, &err) &&
                 redirect(STDOUT_FILENO, run->stdout_path, O_WRONLY | O_CREAT, &err) &&
                 redirect(STDERR_FILENO, run->stderr_path, O_WRONLY | O_CREAT, &err);
    Recorder *recorder = ready ? recorder_create(run->trace_path, false, &err) : NULL;
    if (!recorder) return command_fail(EXIT_TENURE_FAILURE, &err);
    Recording recording;
    int status = session_record(line, recorder, &run->outcome->report, &recording);
    run->outcome->has_trace = recording.kept;
    return status;
}

static bool cannot_start(Error *err) {
    return error_set(err, "cannot start a run: %s; try fewer --jobs", strerror(errno));
}

Run *run_start(const CommandLine *line, const Plan *plan, uint64_t seed, const char *folder, const sigset_t *mask,
               Error *err) {
    RunOutcome *outcome = mmap(NULL, sizeof(RunOutcome), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (outcome == MAP_FAILED) return cannot_start(err), NULL;
    Run *run = NEW(Run);
    run->outcome = outcome;
    run->trace_path = text_format("%s/%" PRIu64 ".trace", folder, seed);
    run->stdout_path = text_format("%s/%" PRIu64 ".out", folder, seed);
    run->stderr_path = text_format("%s/%" PRIu64 ".err", folder, seed);
    run->process = fork();
    if (run->process < 0) {
        cannot_start(err);
        run->process = 0;
        run_discard(run);
        return NULL;
    }
    setpgid(run->process, run->process); // in both, so that it holds whichever goes on first
    if (run->process > 0) return run;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    sigprocmask(SIG_SETMASK, mask, NULL);
    CommandLine own = *line; // the child's copy of the parent's memory
    plan_run(plan, seed, &own);
    resolve_start_time(&own);
    _exit(record_in_child(run, &own));
}

bool run_reap(Run *run) {
    siginfo_t info = {0};
    if (run->process == 0) return true;
    if (waitid(P_PID, (id_t)run->process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return false;
    kill(-run->process, SIGKILL); // what it left behind; until it is reaped, no other group can have this id
    waitpid(run->process, NULL, 0);
    run->status = info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
    run->process = 0;
    return true;
}

static void copy_out(const char *path, FILE *out) {
    FILE *in = fopen(path, "rb");
    if (!in) return;
    char buffer[BUFSIZ];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, in)) > 0;) fwrite(buffer, 1, size, out);
    fclose(in);
    fflush(out);
}

void run_show_output(const Run *run) {
    copy_out(run->stdout_path, stdout);
    copy_out(run->stderr_path, stderr);
}

static void delete_file(char *path) {
    unlink(path);
    free(path);
}

void run_discard(Run *run) {
    if (!run) return;
    if (run->process) {
        kill(-run->process, SIGKILL);
        waitpid(run->process, NULL, 0);
    }
    delete_file(run->trace_path);
    delete_file(run->stdout_path);
    delete_file(run->stderr_path);
    munmap(run->outcome, sizeof(RunOutcome));
    free(run);
}
