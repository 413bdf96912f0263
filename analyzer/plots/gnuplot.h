// Runs gnuplot.
#pragma once

#include "support/error.h"

#include <stdio.h>

// Runs `script`, and copies what gnuplot draws to `out`, which the caller checks for a failed write: gnuplot would not
// notice one. No file name passes through gnuplot, and the user's ~/.gnuplot is not read.
bool gnuplot_run(const char *script, FILE *out, Error *err);
