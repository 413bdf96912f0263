// One execution of a program: opens the host door and the recorder, runs the VM, and closes them.
// A process holds one session at most. Each call prints its own errors, and returns the status to exit with.
#pragma once

#include "recorder/recorder.h"
#include "vm/cli/trace_path.h"
#include "vm/host/host.h"
#include "vm/options/command_line.h"

// `line` has been through resolve_command_line.
int session_run(const CommandLine *line);

struct Face;

typedef struct {
    bool kept; // false if the program never started, and the trace was deleted, or if it could not be completed
    RecorderSummary summary;
} Recording;

// For `explore`: a live run that writes its inputs to `log`, and no trace.
int session_run_logged(Options *options, const HostLog *log, bool *started);

// A recording of such a run after the fact.
typedef struct {
    HostLog log; // gives its inputs, and must hand them and the output on to the recorder
    struct RunReport *report;
    struct RaceList *races;
} Transcription;

// Takes over `recorder`, which is fresh from recorder_create. `transcription` is NULL for a live run.
int session_record(const CommandLine *line, Recorder *recorder, const Transcription *transcription,
                   Recording *recording);

// In the first process of a debugging session. `jdk` is the user's choice, or NULL. Returns only on failure.
int session_debug(const char *path, struct Face *face, const char *jdk, StringList replay_options);

// Embed it as the first member of the command's own state.
typedef struct RaceSearch RaceSearch;
struct RaceSearch {
    struct RaceList *list;
    int (*report)(RaceSearch *self); // once the replay has come to the end or the cut; it gives the exit status
};

// Replays silently, with the race detector on. At a cut it may not return.
int session_find_races(const char *path, RaceSearch *search);

// `replay_options` are those of `tenure replay`. It also writes a trace if `output` has a path.
int session_replay(const char *path, StringList replay_options, const TracePath *output, Recording *recording);
