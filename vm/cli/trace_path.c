#include "vm/cli/trace_path.h"

#include "support/memory.h"
#include "vm/cli/resolve.h"

#include <string.h>
#include <sys/stat.h>

enum { LONGEST_STEM = 200 };

TracePath trace_path_take(CommandLine *line) {
    TracePath trace = {command_line_take_value(line, "--output"), command_line_take_switch(line, "--force")};
    if (trace.path) text_replace(&trace.path, resolve_process_id(trace.path));
    return trace;
}

static bool exists(const char *path) { return lstat(path, &(struct stat){0}) == 0; }

static const char *after_last(const char *text, char separator) {
    const char *found = strrchr(text, separator);
    return found ? found + 1 : text;
}

char *trace_path_choose(const CommandLine *line) {
    const char *stem = after_last(line->main ? line->main : "java", '/');
    if (line->mode != LAUNCH_JAR) stem = after_last(stem, '.');
    size_t length = strlen(stem) - (text_ends_with(stem, ".jar") ? strlen(".jar") : 0);
    for (uint64_t number = 1;; number++) {
        char *path = text_format("%.*s-%ju.trace", (int)(length < LONGEST_STEM ? length : LONGEST_STEM), stem,
                                 (uintmax_t)number);
        if (!exists(path)) return path;
        free(path);
    }
}

Recorder *trace_path_create(TracePath *trace, const CommandLine *line, Error *err) {
    if (trace->path) return recorder_create(trace->path, trace->force, err);
    for (;;) {
        text_replace(&trace->path, trace_path_choose(line));
        Recorder *recorder = recorder_create(trace->path, false, err);
        if (recorder || !exists(trace->path)) return recorder; // otherwise another recording took the name first
    }
}
