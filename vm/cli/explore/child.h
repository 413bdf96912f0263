// What the explorer's child processes do. All are its own children, and each leads a process group.
//
// A *start* runs the program up to where runs could differ (schedule_has_shared_start, host_end_sharing), and there
// forks a *run* for each request. Those write no trace, only the raw log of their inputs. A *transcription* replays one
// such log, and writes the trace that recording that run would have.
#pragma once

#include "vm/cli/explore/run_files.h"
#include "vm/options/command_line.h"

// On a start's channel. First it sends a pid_t of 0, once it is ready. Then each request is answered with the run's
// pid_t, or a negated errno.
typedef struct {
    uint64_t number;
    RunPurpose purpose;
    uint32_t size; // of the text that follows: the run's own options, separated by spaces
} RunRequest;

// Gives `line` each option of `tactic` in place of its own. They all have values.
void child_apply_tactic(CommandLine *line, StringList tactic);

_Noreturn void child_start(CommandLine *line, const char *folder, uint64_t number, int channel);
// `line` is the whole one of the run that has `run_number`.
_Noreturn void child_transcribe(const CommandLine *line, const char *folder, uint64_t number, uint64_t start_number,
                                uint64_t run_number);
