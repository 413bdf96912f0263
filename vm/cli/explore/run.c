#include "vm/cli/explore/run.h"

#include "support/containers.h"
#include "support/fatal.h"
#include "vm/cli/resolve.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// The date that a run sees is that of its start, so a start is used for only so long.
enum { START_SECONDS = 20, START_SECONDS_PER_SECOND_TAKEN = 10 };

static time_t seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec;
}

static Run *run_new(Runner *runner, const CommandLine *line) {
    Run *run = NEW(Run);
    run->number = ++runner->numbers;
    run->line = (CommandLine){.mode = line->mode, .main = line->main ? text_copy(line->main) : NULL};
    string_list_add_all(&run->line.options, line->options, arrlen(line->options));
    string_list_add_all(&run->line.program_arguments, line->program_arguments, arrlen(line->program_arguments));
    return run;
}

// `process` may be a negated errno, and then the run is discarded.
static Run *run_adopt(const Runner *runner, Run *run, pid_t process, Error *err) {
    if (process < 0) {
        error_set(err, "cannot start a run: %s; try fewer --jobs", strerror(-process));
        run_discard(runner, run);
        return NULL;
    }
    run->process = process;
    setpgid(process, process);
    return run;
}

// Returns a negated errno on failure.
static pid_t fork_child(const Runner *runner) {
    const pid_t process = fork();
    if (process == 0) sigprocmask(SIG_SETMASK, &runner->child_mask, NULL);
    return process < 0 ? -errno : process;
}

static bool make_start(Runner *runner, Error *err) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_set(err, "cannot start a run: %s", strerror(errno));
    Run *start = run_new(runner, runner->line);
    resolve_start_time(&start->line);
    if (!command_line_value(&start->line, "--schedule")) command_line_set_value(&start->line, "--schedule", "random");
    const pid_t process = fork_child(runner);
    close(ends[process == 0 ? 0 : 1]);
    if (process == 0) child_start(&start->line, runner->folder, start->number, ends[1]);
    runner->channel = ends[0];
    runner->start = run_adopt(runner, start, process, err);
    if (!runner->start) close(runner->channel);
    return runner->start != NULL;
}

// False if the start has ended, or an interruption is pending.
static bool await_answer(const Runner *runner, pid_t *answer, bool may_give_up) {
    struct pollfd awaited[] = {{.fd = runner->channel, .events = POLLIN},
                               {.fd = may_give_up ? signalfd(-1, &runner->interruptions, 0) : -1, .events = POLLIN}};
    TEMP_FAILURE_RETRY(poll(awaited, COUNT_OF(awaited), -1));
    if (awaited[1].fd >= 0) close(awaited[1].fd);
    return awaited[0].revents && recv(runner->channel, answer, sizeof *answer, MSG_WAITALL) == sizeof *answer;
}

static Run *take_start(Runner *runner) {
    Run *start = runner->start;
    runner->start = NULL;
    close(runner->channel);
    return start;
}

Run *runner_start(Runner *runner, StringList tactic, RunPurpose purpose, Error *err) {
    pid_t answer;
    const time_t now = seconds_now();
    if (now > runner->renewal) runner_stop(runner);
    if (!runner->start) {
        if (!make_start(runner, err)) return NULL;
        if (!await_answer(runner, &answer, true)) return take_start(runner);
        runner->renewal = seconds_now() + MAX(START_SECONDS, START_SECONDS_PER_SECOND_TAKEN * (seconds_now() - now));
    }
    ASSERT(runner->start, "a start that has answered is gone");
    Run *run = run_new(runner, &runner->start->line);
    run->start_number = runner->start->number;
    child_apply_tactic(&run->line, tactic);
    OWNED_TEXT text = string_list_join(tactic, " ");
    const RunRequest request = {run->number, purpose, (uint32_t)strlen(text)};
    send(runner->channel, &request, sizeof request, MSG_NOSIGNAL);
    send(runner->channel, text, request.size, MSG_NOSIGNAL);
    if (await_answer(runner, &answer, false)) return run_adopt(runner, run, answer, err);
    run_discard(runner, run);
    return take_start(runner);
}

Run *runner_transcribe(Runner *runner, const Run *run, Error *err) {
    Run *transcription = run_new(runner, &run->line);
    const pid_t process = fork_child(runner);
    if (process == 0)
        child_transcribe(&run->line, runner->folder, transcription->number, run->start_number, run->number);
    return run_adopt(runner, transcription, process, err);
}

static void run_free(Run *run) {
    if (run->process) {
        kill(-run->process, SIGKILL);
        waitpid(run->process, NULL, 0);
    }
    command_line_free(&run->line);
    free(run);
}

// Its files stay, for its runs.
void runner_stop(Runner *runner) {
    if (runner->start) run_free(take_start(runner));
}

static FILE *open_file(const Runner *runner, uint64_t number, RunFile file) {
    OWNED_TEXT path = run_file_path(runner->folder, number, file);
    return fopen(path, "rbe");
}

bool run_reap(const Runner *runner, Run *run) {
    siginfo_t info = {0};
    if (run->process == 0) return true;
    if (waitid(P_PID, (id_t)run->process, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) return false;
    kill(-run->process, SIGKILL); // what it left behind; until it is reaped, no other group can have this id
    waitpid(run->process, NULL, 0);
    run->status = info.si_code == CLD_EXITED ? info.si_status : 128 + info.si_status;
    run->process = 0;
    FILE *in = open_file(runner, run->number, FILE_OUTCOME);
    if (in && fread(&run->outcome, sizeof run->outcome, 1, in) != 1) run->outcome.is_complete = false;
    if (in) fclose(in);
    return true;
}

int run_await(const Runner *runner, Run *run) {
    sigset_t awaited = runner->interruptions;
    sigaddset(&awaited, SIGCHLD);
    while (!run_reap(runner, run)) {
        const int signal = sigwaitinfo(&awaited, NULL);
        if (signal > 0 && signal != SIGCHLD) return signal;
    }
    return 0;
}

static void copy_out(const Runner *runner, uint64_t number, RunFile file, FILE *out) {
    FILE *in = open_file(runner, number, file);
    if (!in) return;
    char buffer[BUFSIZ];
    for (size_t size; (size = fread(buffer, 1, sizeof buffer, in)) > 0;) fwrite(buffer, 1, size, out);
    fclose(in);
    fflush(out);
}

void run_show_output(const Runner *runner, const Run *run) {
    copy_out(runner, run->start_number, FILE_STDOUT, stdout);
    copy_out(runner, run->number, FILE_STDOUT, stdout);
    copy_out(runner, run->start_number, FILE_STDERR, stderr);
    copy_out(runner, run->number, FILE_STDERR, stderr);
}

void run_discard(const Runner *runner, Run *run) {
    if (!run) return;
    const uint64_t number = run->number;
    run_free(run);
    for (RunFile file = 0; file < RUN_FILE_COUNT; file++) {
        OWNED_TEXT path = run_file_path(runner->folder, number, file);
        unlink(path);
    }
}
