// A file that appears whole or not at all, and does not replace a trace by accident.
#pragma once

#include "support/error.h"

#include <stdio.h>

typedef struct {
    FILE *out;
    char *path;
    char *draft; // where the bytes go until they are complete; NULL for stdout, a pipe or a device
} OutputFile;

// "-" is stdout. Without `force`, refuses to replace an SQLite file, as every trace is one.
bool output_file_open(OutputFile *file, const char *path, bool force, Error *err);
// Puts the file in place if `complete`, else removes the draft and leaves `err` alone. Returns whether it is in place.
bool output_file_close(OutputFile *file, bool complete, Error *err);
