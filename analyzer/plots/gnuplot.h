// Runs gnuplot, the one program that the analyzer starts.
#pragma once

#include "schemas/support/error.h"

#include <stdio.h>

// Runs `script` with gnuplot's stdout going to `out`, which must have a file descriptor. No file name passes through
// gnuplot, and the user's ~/.gnuplot is not read.
bool gnuplot_run(const char *script, FILE *out, Error *err);
