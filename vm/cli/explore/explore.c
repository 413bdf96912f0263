// `tenure explore`. Runs go in rounds, which end after 4, 8, 16 runs and so on, and a run uses only what earlier
// rounds have taught. Runs are judged in the order of their seeds. So the result does not depend on --jobs.
#include "schemas/trace_file.h"
#include "support/containers.h"
#include "vm/cli/commands.h"
#include "vm/cli/description.h"
#include "vm/cli/explore/junit.h"
#include "vm/cli/explore/plan.h"
#include "vm/cli/explore/shrink.h"
#include "vm/cli/resolve.h"
#include "vm/cli/trace_path.h"
#include "vm/options/values.h"
#include "vm/scheduler/scheduler.h"

#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <libgen.h>
#include <sched.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEFAULT_MAX_TICKS = 100000000,
    HANG_FACTOR = 10,  // a run hangs if it is cut short at this many times the length of any that ended
    BOUND_FACTOR = 20, // the default bound grows to this many times that length, so that a hang can be told
    HANG_EVIDENCE = 8, // runs to see before calling one a hang
    LOOKAHEAD = 4,     // runs for each job that may be under way or waiting to be judged
};
enum { DEFAULT_RUNS = 200, MAX_JOBS = 1024, FIRST_ROUND = 4, ROUND_GROWTH = 2, PROGRESS_LINES = 10, EXIT_FOUND = 1 };

typedef struct {
    CommandLine *line;
    TracePath trace;
    uint64_t runs, jobs, first_seed;
    char *folder; // for the runs' files, beside the trace
    char *test;   // --test, or NULL
    sigset_t awaited;
    Runner runner;

    Plan plan;
    Run **active; // growable array: those not yet judged, in order
    Run *failure;
    Run *suspect; // the first that was cut short, until there is enough to compare it with
    uint64_t started, finished, cut_short, first_cut_short;
    uint64_t longest;   // RunReport.length among the runs that ended; 0 if none has
    bool has_own_bound; // the user gave --max-ticks
    int interruption;   // a signal's number, or 0
} Explorer;

static bool take_count(CommandLine *line, const char *name, uint64_t most, uint64_t *count, Error *err) {
    OWNED_TEXT text = command_line_take_value(line, name);
    if (!text || (value_parse_count(text, count) && *count >= 1 && *count <= most)) return true;
    return error_set(err, "%s %s: give a whole number from 1 to %" PRIu64, name, text, most);
}

static uint64_t core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (uint64_t)CPU_COUNT(&cores) : 1;
}

static void set_bound(Explorer *explorer) {
    if (explorer->has_own_bound) return;
    uint64_t grown = BOUND_FACTOR * explorer->longest;
    OWNED_TEXT bound = text_format("%" PRIu64, grown > DEFAULT_MAX_TICKS ? grown : DEFAULT_MAX_TICKS);
    const char *old = command_line_value(explorer->line, "--max-ticks");
    if (old && strcmp(old, bound) == 0) return;
    command_line_set_value(explorer->line, "--max-ticks", bound);
    runner_stop(&explorer->runner);
}

static bool read_options(Explorer *explorer, Error *err) {
    CommandLine *line = explorer->line;
    if (!take_count(line, "--runs", UINT32_MAX, &explorer->runs, err)) return false;
    if (!take_count(line, "--jobs", MAX_JOBS, &explorer->jobs, err)) return false;
    explorer->has_own_bound = command_line_value(line, "--max-ticks") != NULL;
    set_bound(explorer);
    string_list_add(&line->options, "--exploring");
    explorer->test = command_line_take_value(line, "--test");
    if (explorer->test && !junit_prepare(line, explorer->test, err)) return false;
    if (!resolve_command_line(line, err)) return false;
    if (explorer->test) junit_complete_class_path(line);
    const char *schedule = command_line_value(line, "--schedule");
    explorer->plan = (Plan){.has_own_schedule = schedule, .only_holds = schedule && strcmp(schedule, "hold") == 0};
    const char *seed = command_line_value(line, "--seed");
    return !seed || value_parse_count(seed, &explorer->first_seed);
}

static bool make_folder(Explorer *explorer, Error *err) {
    const char *path = explorer->trace.path;
    struct stat old;
    if (path && lstat(path, &old) == 0) {
        if (!explorer->trace.force) return error_set(err, "%s exists; add --force to replace it", path);
        if (!S_ISREG(old.st_mode)) return error_set(err, "%s is not a file; choose another name with -o", path);
        if (!trace_file_check_replaceable(path, err)) return error_prefix(err, "%s", path);
    }
    OWNED_TEXT copy = text_copy(path ? path : ".");
    const char *parent = dirname(copy);
    explorer->runner.folder = explorer->folder = text_format("%s/.tenure-explore-XXXXXX", parent);
    return mkdtemp(explorer->folder) ||
           error_set(err, "cannot write traces in %s: %s; choose another place with -o", parent, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

// ---- Running

static void show_progress(const Explorer *explorer) {
    bool is_terminal = isatty(STDERR_FILENO);
    uint64_t stride = (explorer->runs + PROGRESS_LINES - 1) / PROGRESS_LINES;
    if (explorer->failure || explorer->suspect ||
        (!is_terminal && (explorer->finished % stride != 0 || explorer->finished == explorer->runs)))
        return;
    fprintf(stderr, "tenure: %" PRIu64 " of %" PRIu64 " runs, no failure%c", explorer->finished, explorer->runs,
            is_terminal ? '\r' : '\n');
}

static bool has_failed(const Run *run) {
    const RunReport *report = &run->outcome.report;
    return !run->outcome.is_complete || report->uncaught[0] || (run->status != 0 && !report->cut_short);
}

static bool is_decided(const Explorer *explorer) { return explorer->failure || explorer->interruption; }

static void judge_suspect(Explorer *explorer) {
    if (!explorer->suspect || (explorer->finished < HANG_EVIDENCE && explorer->finished < explorer->runs)) return;
    if (explorer->suspect->outcome.report.length / HANG_FACTOR >= explorer->longest) {
        explorer->failure = explorer->suspect;
    } else {
        run_discard(&explorer->runner, explorer->suspect);
    }
    explorer->suspect = NULL;
}

// Takes over a run whose process has ended.
static void judge(Explorer *explorer, Run *run) {
    if (has_failed(run)) {
        explorer->failure = run;
        return;
    }
    const RunReport *report = &run->outcome.report;
    plan_learn(&explorer->plan, report);
    if (!report->cut_short && report->length > explorer->longest) explorer->longest = report->length;
    if (report->cut_short && explorer->cut_short++ == 0) explorer->first_cut_short = run->index;
    if (report->cut_short && !explorer->suspect) {
        explorer->suspect = run;
    } else {
        run_discard(&explorer->runner, run);
    }
    explorer->finished++;
    judge_suspect(explorer);
    show_progress(explorer);
}

// Waits for something to happen, and judges the runs whose turn has come.
static void await_runs(Explorer *explorer) {
    int signal = sigwaitinfo(&explorer->awaited, NULL);
    if (signal > 0 && signal != SIGCHLD) explorer->interruption = signal;
    for (ptrdiff_t i = 0; i < arrlen(explorer->active); i++) run_reap(&explorer->runner, explorer->active[i]);
    while (!is_decided(explorer) && arrlen(explorer->active) > 0 && !explorer->active[0]->process) {
        judge(explorer, explorer->active[0]);
        arrdel(explorer->active, 0);
    }
}

static bool has_room(const Explorer *explorer) {
    uint64_t running = 0;
    for (ptrdiff_t i = 0; i < arrlen(explorer->active); i++) running += explorer->active[i]->process != 0;
    return running < explorer->jobs && arrlenu(explorer->active) < LOOKAHEAD * explorer->jobs;
}

static bool run_round(Explorer *explorer, uint64_t end, Error *err) {
    for (;;) {
        while (!is_decided(explorer) && explorer->started < end && has_room(explorer)) {
            CommandLine tactic = {0};
            plan_run(&explorer->plan, explorer->first_seed + explorer->started, &tactic);
            Run *run = runner_start(&explorer->runner, tactic.options, RUN_SURVEYS, err);
            command_line_free(&tactic);
            if (!run) return false;
            run->index = explorer->started++;
            arrput(explorer->active, run);
            if (!run->start_number) break; // it is a start that has ended, or been interrupted
        }
        if (arrlen(explorer->active) == 0 || is_decided(explorer)) return true;
        await_runs(explorer);
    }
}

static bool run_all(Explorer *explorer, Error *err) {
    for (uint64_t end = FIRST_ROUND; explorer->started < explorer->runs && !is_decided(explorer); end *= ROUND_GROWTH) {
        if (!run_round(explorer, end < explorer->runs ? end : explorer->runs, err)) return false;
        plan_settle(&explorer->plan);
        set_bound(explorer);
    }
    return true;
}

// ---- The verdict

static char *choose_trace_path(const Explorer *explorer) {
    if (!explorer->test) return trace_path_choose(explorer->line);
    OWNED_TEXT name = text_format("%.*s", (int)strcspn(explorer->test, "#"), explorer->test);
    return trace_path_choose(&(CommandLine){.mode = LAUNCH_CLASS, .main = name});
}

static bool keep_trace(Explorer *explorer, const Run *transcription, Error *err) {
    TracePath *trace = &explorer->trace;
    OWNED_TEXT written = run_file_path(explorer->folder, transcription->number, FILE_TRACE);
    if (!trace->path) trace->path = choose_trace_path(explorer);
    if (!trace->force && access(trace->path, F_OK) == 0)
        return error_set(err, "%s has appeared meanwhile", trace->path);
    if (!trace_file_remove(trace->path, err)) return error_prefix(err, "%s", trace->path); // with its side files
    return rename(written, trace->path) == 0 ||
           error_set(err, "cannot keep the trace as %s: %s", trace->path, strerror(errno));
}

static char *describe_failure(const Explorer *explorer) {
    const Run *run = explorer->failure;
    const RunReport *report = &run->outcome.report;
    if (report->uncaught[0]) return text_format("uncaught %s", report->uncaught);
    if (report->cut_short && explorer->longest)
        return text_format("hang, %" PRIu64 " times as long as any run that ended", report->length / explorer->longest);
    if (report->cut_short)
        return text_format("no run ended, of %" PRIu64 " tried; the program hangs, or needs a higher --max-ticks",
                           explorer->finished);
    if (explorer->test && run->status == EXIT_TEST_FAILED) return text_copy("the test failed");
    return run->status == EXIT_DEADLOCK ? text_copy("deadlock") : text_format("exit status %d", run->status);
}

static int report_incomplete(const Explorer *explorer, const Run *run, uint64_t seed) {
    run_show_output(&explorer->runner, run);
    // The program never started, and it has said why.
    if (run->status == EXIT_BAD_USAGE || (explorer->test && run->status == EXIT_NO_TEST)) return EXIT_BAD_USAGE;
    fprintf(stderr, "tenure: the run with seed %" PRIu64 " ended with status %d and no trace\n", seed, run->status);
    return EXIT_TENURE_FAILURE;
}

static void print_shrinking(const Shrunk *shrunk) {
    if (!shrunk->is_shrunk) return;
    fprintf(stderr,
            "tenure: shown and kept with the fewest switches that still fail%s: %zu preemption%s, of %zu at first\n",
            shrunk->is_least ? "" : " so far", shrunk->preemptions, shrunk->preemptions == 1 ? "" : "s",
            shrunk->first_preemptions);
}

// The transcription prints the output again, with all that needs a tracker: ids of objects, and races.
static int report_transcribed(Explorer *explorer, const Shrunk *shrunk, uint64_t index, Run *transcription) {
    const int interruption = run_await(&explorer->runner, transcription);
    if (interruption) return 128 + interruption;
    const uint64_t seed = explorer->first_seed + index;
    if (!transcription->outcome.is_complete) return report_incomplete(explorer, transcription, seed);
    run_show_output(&explorer->runner, transcription);
    Error err;
    OWNED_TEXT cause = describe_failure(explorer);
    fprintf(stderr, "\ntenure: run %" PRIu64 " (seed %" PRIu64 ") failed: %s\n", index + 1, seed, cause);
    print_shrinking(shrunk);
    if (!keep_trace(explorer, transcription, &err)) return command_fail(EXIT_TENURE_FAILURE, &err);
    OWNED_TEXT word = shell_word(explorer->trace.path);
    fprintf(stderr, "tenure: next: tenure replay %s\ntenure: or: tenure debug %s --stop-at %s\n", word, word,
            transcription->outcome.report.uncaught[0] ? "uncaught" : "end");
    return EXIT_FOUND;
}

static void discard_active(Explorer *explorer) {
    for (ptrdiff_t i = 0; i < arrlen(explorer->active); i++) run_discard(&explorer->runner, explorer->active[i]);
    arrfree(explorer->active);
}

static int report_failure(Explorer *explorer) {
    Run *run = explorer->failure;
    const uint64_t index = run->index;
    if (!run->outcome.is_complete || (explorer->test && run->status == EXIT_NO_TEST))
        return report_incomplete(explorer, run, explorer->first_seed + index);
    discard_active(explorer);
    const Shrunk shrunk = run->outcome.report.cut_short ? (Shrunk){.run = run} : shrink_failure(&explorer->runner, run);
    explorer->failure = shrunk.run;
    runner_stop(&explorer->runner);
    Error err;
    Run *transcription = runner_transcribe(&explorer->runner, shrunk.run, &err);
    const int status = transcription ? report_transcribed(explorer, &shrunk, index, transcription)
                                     : command_fail(EXIT_TENURE_FAILURE, &err);
    run_discard(&explorer->runner, transcription);
    return status;
}

static int report_verdict(Explorer *explorer) {
    if (isatty(STDERR_FILENO)) fputs("\33[K", stderr); // the progress line
    if (explorer->failure) return report_failure(explorer);
    if (explorer->interruption) {
        fprintf(stderr, "tenure: interrupted after %" PRIu64 " runs with no failure\n", explorer->finished);
        return 128 + explorer->interruption;
    }
    if (explorer->cut_short) {
        fprintf(stderr,
                "tenure: %" PRIu64 " of the runs reached --max-ticks, first that of seed %" PRIu64
                ". Others ended not long before it; raise it to tell whether these hang\n",
                explorer->cut_short, explorer->first_seed + explorer->first_cut_short);
    }
    fprintf(stderr, "tenure: no failure in %" PRIu64 " run%s; go on with --seed %" PRIu64 "\n", explorer->runs,
            explorer->runs == 1 ? "" : "s", explorer->first_seed + explorer->runs);
    return 0;
}

static void block_signals(Explorer *explorer) {
    static const int interruptions[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};
    signal(SIGCHLD, SIG_DFL); // were it ignored, the children could not be waited for
    sigemptyset(&explorer->awaited);
    for (size_t i = 0; i < sizeof interruptions / sizeof interruptions[0]; i++) {
        struct sigaction action;
        sigaction(interruptions[i], NULL, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&explorer->awaited, interruptions[i]);
    }
    explorer->runner.interruptions = explorer->awaited;
    sigaddset(&explorer->awaited, SIGCHLD);
    sigprocmask(SIG_BLOCK, &explorer->awaited, &explorer->runner.child_mask);
}

static int explore(Explorer *explorer) {
    Error err;
    if (!read_options(explorer, &err)) return command_fail(EXIT_BAD_USAGE, &err);
    block_signals(explorer);
    if (!make_folder(explorer, &err)) return command_fail(EXIT_BAD_USAGE, &err);
    int status = run_all(explorer, &err) ? report_verdict(explorer) : command_fail(EXIT_TENURE_FAILURE, &err);
    discard_active(explorer);
    run_discard(&explorer->runner, explorer->suspect);
    run_discard(&explorer->runner, explorer->failure);
    runner_stop(&explorer->runner);
    nftw(explorer->folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS); // with the files of the starts
    return status;
}

int command_explore(CommandLine *line) {
    Explorer explorer = {.line = line,
                         .trace = trace_path_take(line),
                         .runs = DEFAULT_RUNS,
                         .jobs = core_count(),
                         .runner = {.line = line}};
    int status = explore(&explorer);
    plan_free(&explorer.plan);
    free(explorer.folder);
    free(explorer.test);
    free(explorer.trace.path);
    return status;
}
