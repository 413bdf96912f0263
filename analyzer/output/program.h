// Running the other programs that write for the analyzer: gnuplot and DuckDB.
#pragma once

#include "support/error.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct {
    char *const *arguments;
    const char *if_missing; // the error, if it is not on PATH
    bool gives_reason_last; // among the lines of its stderr; else first
    pid_t child;
    FILE *messages;
} Program;

// The caller keeps both descriptors.
bool program_start(Program *program, int in, int out, Error *err);
// Waits for a program that has started, and fails if that did.
bool program_finish(Program *program, Error *err);

// A file that needs no room on any disk. Returns NULL on failure.
FILE *memory_file_open(void);
