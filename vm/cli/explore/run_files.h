// The files by which the processes of `explore` hand things over. Each process has a number, which names its own.
#pragma once

#include "support/memory.h"
#include "vm/exploring/run_report.h"

#include <inttypes.h>

// A run's log and output go on from those of the start that it was forked from.
typedef enum { FILE_STDOUT, FILE_STDERR, FILE_LOG, FILE_OUTCOME, FILE_TRACE, RUN_FILE_COUNT } RunFile;

// What FILE_OUTCOME holds.
typedef struct {
    RunReport report;
    bool is_complete; // the program started, and its log or trace is whole
} RunResult;

// The caller frees it.
static inline char *run_file_path(const char *folder, uint64_t number, RunFile file) {
    static const char *const endings[] = {"out", "err", "log", "outcome", "trace"};
    return text_format("%s/%" PRIu64 ".%s", folder, number, endings[file]);
}
