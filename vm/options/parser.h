// Turns a command line into Options. It reads nothing but its arguments, so a replay gets the recording's options.
#pragma once

#include "vm/options/command_line.h"

// Applies `line` to `options`, which start as options_defaults() and are the caller's to free even after a failure.
// Appends to `notes` the lines that the user should see about options that Tenure treats in its own way.
bool options_parse(Options *options, const CommandLine *line, StringList *notes, Error *err);

// Applies the options of `tenure replay`: where to stop, and the flags that cannot change a run.
bool options_parse_replay(Options *options, StringList arguments, Error *err);
