#include "vm/cli/explore/child.h"

#include "recorder/inputs.h"
#include "support/containers.h"
#include "support/fatal.h"
#include "vm/boot/lifecycle.h"
#include "vm/cli/commands.h"
#include "vm/cli/session.h"
#include "vm/debugger/link/message.h"
#include "vm/options/parser.h"
#include "vm/races/race_list.h"
#include "vm/scheduler/clock.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SHOWN_RACES = 5 };

typedef struct {
    const char *folder;
    uint64_t number;
    RunResult outcome;
    FILE *log;

    // A start and its runs.
    CommandLine *line;
    Options options;
    int channel;

    // A transcription.
    FILE *next_log;
    Recorder *recorder;
} Child;

static _Noreturn void fail_on(const char *path) { fatal("cannot use %s: %s", path, strerror(errno)); }

static void redirect(int descriptor, const char *path, int flags) {
    const int opened = open(path, flags, 0600);
    if (opened < 0 || dup2(opened, descriptor) < 0) fail_on(path);
    if (opened != descriptor) close(opened);
}

static FILE *open_file(const Child *child, uint64_t number, RunFile file, const char *mode) {
    OWNED_TEXT path = run_file_path(child->folder, number, file);
    FILE *opened = fopen(path, mode);
    if (!opened) fail_on(path);
    return opened;
}

static void take_number(Child *child, uint64_t number) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0); // as the explorer does too, so that it holds whichever goes on first
    child->number = number;
    OWNED_TEXT out = run_file_path(child->folder, number, FILE_STDOUT);
    OWNED_TEXT err = run_file_path(child->folder, number, FILE_STDERR);
    redirect(STDOUT_FILENO, out, O_WRONLY | O_CREAT);
    redirect(STDERR_FILENO, err, O_WRONLY | O_CREAT);
}

static _Noreturn void finish(const Child *child, int status) {
    FILE *out = open_file(child, child->number, FILE_OUTCOME, "we");
    if (fwrite(&child->outcome, sizeof child->outcome, 1, out) != 1 || fclose(out) != 0) fail_on(child->folder);
    _exit(status);
}

void child_apply_tactic(CommandLine *line, StringList tactic) {
    for (ptrdiff_t i = 0; i < arrlen(tactic); i++) {
        const char *value = strchr(tactic[i], '=');
        OWNED_TEXT name = text_format("%.*s", (int)(value - tactic[i]), tactic[i]);
        command_line_set_value(line, name, value + 1);
    }
}

// ---- A start and its runs

static void parse(Options *options, const CommandLine *line) {
    StringList notes = NULL;
    Error err;
    *options = options_defaults();
    if (!options_parse(options, line, &notes, &err)) _exit(command_fail(EXIT_BAD_USAGE, &err));
    string_list_free(&notes);
}

static void write_log(void *context, const uint8_t *bytes, size_t size) {
    const Child *child = context;
    if (fwrite_unlocked(bytes, 1, size, child->log) != size) fail_on(child->folder);
}

static void close_log(const Child *child) {
    if (fclose(child->log) != 0) fail_on(child->folder);
}

static bool is_own_log(void *context, const struct stat *file) {
    struct stat own;
    return fstat(fileno(((Child *)context)->log), &own) == 0 && own.st_dev == file->st_dev &&
           own.st_ino == file->st_ino;
}

static void receive(int channel, void *bytes, size_t size) {
    if (!bytes_read(channel, bytes, size)) _exit(0); // the explorer has gone
}

// As fork, but for the parent. The C library keeps each thread's id at the address that the kernel knows.
static pid_t fork_sibling(void) {
    pid_t *own_id = NULL;
    prctl(PR_GET_TID_ADDRESS, &own_id);
    const long flags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
    // Processors differ in which of the last two is that address; the other is ignored.
    return (pid_t)syscall(SYS_clone, flags, NULL, NULL, own_id, own_id);
}

static void become_run(Child *child, const RunRequest *request, const char *text) {
    close(child->channel);
    take_number(child, request->number);
    child->log = open_file(child, child->number, FILE_LOG, "we");
    child->outcome.report.purpose = request->purpose;
    StringList tactic = string_list_split(text, ' ');
    child_apply_tactic(child->line, tactic);
    string_list_free(&tactic);
    Options own; // never freed, since the run takes its lists
    parse(&own, child->line);
    Options *options = &child->options;
    options->seed = own.seed;
    options->schedule = own.schedule;
    options->focus = own.focus;
    options->focus_steps = own.focus_steps;
    options->hold = own.hold;
    options->turns = own.turns;
}

// Returns only in a run.
static void serve(void *context) {
    Child *child = context;
    close_log(child);
    for (pid_t answer = 0;;) {
        send(child->channel, &answer, sizeof answer, MSG_NOSIGNAL);
        RunRequest request;
        receive(child->channel, &request, sizeof request);
        OWNED_TEXT text = memory_zeroed(request.size + 1, 1);
        receive(child->channel, text, request.size);
        answer = fork_sibling();
        if (answer < 0) answer = -errno;
        if (answer != 0) continue;
        become_run(child, &request, text);
        return;
    }
}

// Each run can read a file from where its start left it. A pipe or a terminal could serve only one of them.
static const char *input_path(void) {
    struct stat input;
    return fstat(STDIN_FILENO, &input) == 0 && S_ISREG(input.st_mode) ? "/proc/self/fd/0" : "/dev/null";
}

void child_start(CommandLine *line, const char *folder, uint64_t number, int channel) {
    Child *child = NEW(Child);
    child->folder = folder;
    child->line = line;
    child->channel = channel;
    take_number(child, number);
    redirect(STDIN_FILENO, input_path(), O_RDONLY);
    child->log = open_file(child, number, FILE_LOG, "we");
    parse(&child->options, line);
    child->options.report = &child->outcome.report;
    const HostLog log = {.context = child, .write = write_log, .is_stored_in = is_own_log, .branch = serve};
    const int status = session_run_logged(&child->options, &log, &child->outcome.is_complete);
    close_log(child);
    finish(child, status);
}

// ---- A transcription

static bool log_has_ended(void *context) {
    Child *child = context;
    const int next = getc_unlocked(child->log);
    if (next != EOF) return ungetc(next, child->log), false;
    if (!child->next_log) return true;
    fclose(child->log);
    child->log = child->next_log;
    child->next_log = NULL;
    return log_has_ended(child);
}

static void diverge(void *context, const char *what) {
    (void)context;
    fatal("the run that failed does not replay: %s", what);
}

// A start ends between two calls, so nothing is read from both logs.
static void read_log(void *context, uint8_t *bytes, size_t size) {
    const Child *child = context;
    if (log_has_ended(context) || fread_unlocked(bytes, 1, size, child->log) != size)
        diverge(context, "its log has ended");
    recorder_write_input(child->recorder, bytes, size);
}

static void note_printed(void *context, int32_t stream, const uint8_t *bytes, size_t size) {
    const Vm *vm = vm_running();
    recorder_note_output(((Child *)context)->recorder, vm ? clock_ticks(vm) : 0, stream, bytes, size);
}

static void print_racing_access(const RaceAccess *access, const RacePosition *position) {
    const char *own = position->program_place;
    fprintf(stderr, "    \"%s\" %s at %s", access->thread, position->writes ? "writes" : "reads",
            own ? own : position->place);
    if (own && strcmp(own, position->place) != 0) fprintf(stderr, " in %s", position->place);
    fputc('\n', stderr);
}

static void print_races(const RaceList *list) {
    const ptrdiff_t count = arrlen(list->races);
    if (count > 0) fputs("\nData races in this run, which `tenure races` describes:\n", stderr);
    for (ptrdiff_t i = 0; i < count && i < SHOWN_RACES; i++) {
        const Race *race = &list->races[i];
        fprintf(stderr, "  %s\n", race->variable);
        print_racing_access(&race->first, &race->pairs[0].first);
        print_racing_access(&race->second, &race->pairs[0].second);
    }
    if (count > SHOWN_RACES) fprintf(stderr, "  ... %td more\n", count - SHOWN_RACES);
}

void child_transcribe(const CommandLine *line, const char *folder, uint64_t number, uint64_t start_number,
                      uint64_t run_number) {
    Child *child = NEW(Child);
    child->folder = folder;
    take_number(child, number);
    child->log = open_file(child, start_number, FILE_LOG, "re");
    child->next_log = open_file(child, run_number, FILE_LOG, "re");
    child->outcome.report.purpose = RUN_EXPLAINS;
    Error err;
    OWNED_TEXT path = run_file_path(folder, number, FILE_TRACE);
    child->recorder = recorder_create(path, false, &err);
    if (!child->recorder) _exit(command_fail(EXIT_TENURE_FAILURE, &err));
    RaceList races = {0};
    const Transcription transcription = {
        {.context = child, .read = read_log, .has_ended = log_has_ended, .diverged = diverge, .printed = note_printed},
        &child->outcome.report,
        &races};
    Recording recording;
    const int status = session_record(line, child->recorder, &transcription, &recording);
    print_races(&races);
    child->outcome.is_complete = recording.kept;
    finish(child, status);
}
