// Where a trace goes: the options -o and --force, and the name that is chosen without them.
#pragma once

#include "recorder/recorder.h"
#include "vm/options/command_line.h"

typedef struct {
    char *path; // NULL until a name is chosen; the caller frees it
    bool force;
} TracePath;

// Takes -o and --force out of `line`.
TracePath trace_path_take(CommandLine *line);
// The first free NAME-N.trace in the current folder, for the program that `line` launches. The caller frees it.
char *trace_path_choose(const CommandLine *line);
// Creates the trace, choosing its name if there is none. Returns NULL on failure.
Recorder *trace_path_create(TracePath *trace, const CommandLine *line, Error *err);
