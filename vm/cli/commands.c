#include "vm/cli/commands.h"

#include "support/containers.h"
#include "vm/cli/description.h"
#include "vm/cli/resolve.h"
#include "vm/cli/session.h"
#include "vm/cli/trace_path.h"

#include <inttypes.h>
#include <stdio.h>

// A message may quote a trace from a stranger, so it carries no control codes to the terminal.
int command_fail(int status, const Error *err) {
    Error shown = *err;
    for (char *c = shown.message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f') *c = '?';
    fprintf(stderr, "tenure: %s\n", shown.message);
    return status;
}

int command_run(CommandLine *line) {
    Error err;
    return resolve_command_line(line, &err) ? session_run(line) : command_fail(EXIT_BAD_USAGE, &err);
}

static char *readable_size(uint64_t bytes) {
    static const char *const units[] = {"KiB", "MiB", "GiB", "TiB"};
    double size = (double)bytes / 1024;
    size_t unit = 0;
    for (; size >= 1024 && unit < 3; unit++) size /= 1024;
    return text_format("%.1f %s", size, units[unit]);
}

static void print_next_steps(const char *path, const RecorderSummary *summary) {
    OWNED_TEXT allocated = readable_size(summary->allocated_bytes);
    OWNED_TEXT stored = readable_size(summary->file_bytes);
    OWNED_TEXT word = shell_word(path);
    if (summary->is_light) {
        fprintf(stderr,
                "tenure: recorded the run's inputs in %s (%s)\n"
                "tenure: next: tenure replay %s -o full.trace\n",
                word, stored, word);
        return;
    }
    fprintf(stderr,
            "tenure: recorded %" PRIu64 " objects (%s) and %" PRIu64 " collection%s in %s (%s)\n"
            "tenure: next: tenure-analyze summary %s\n",
            summary->objects, allocated, summary->collections, summary->collections == 1 ? "" : "s", word, stored,
            word);
}

// Build tools ask `java` for its version, and expect no trace of that.
static bool only_asks_version(const CommandLine *line) {
    for (ptrdiff_t i = 0; i < arrlen(line->options); i++)
        if (strcmp(line->options[i], "-version") == 0 || strcmp(line->options[i], "--version") == 0) return true;
    return false;
}

static int record(CommandLine *line, TracePath *trace) {
    Error err;
    const bool is_light = command_line_take_switch(line, "--light");
    if (!resolve_command_line(line, &err)) return command_fail(EXIT_BAD_USAGE, &err);
    if (only_asks_version(line)) return session_run(line);
    Recorder *recorder = trace_path_create(trace, line, &err);
    if (!recorder) return command_fail(EXIT_BAD_USAGE, &err);
    if (is_light) recorder_make_light(recorder);
    Recording recording;
    int status = session_record(line, recorder, NULL, &recording);
    if (recording.kept) print_next_steps(trace->path, &recording.summary);
    return status;
}

int command_record(CommandLine *line) {
    TracePath trace = trace_path_take(line);
    int status = record(line, &trace);
    free(trace.path);
    return status;
}

int command_replay(CommandLine *line) {
    if (!line->main)
        return command_fail(EXIT_BAD_USAGE, &(Error){"name the trace to replay: tenure replay FILE.trace"});
    TracePath output = trace_path_take(line);
    Recording recording;
    int status = session_replay(line->main, line->options, &output, &recording);
    if (recording.kept) print_next_steps(output.path, &recording.summary);
    free(output.path);
    return status;
}
