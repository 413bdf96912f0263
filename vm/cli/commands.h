// The commands of `tenure`. Each takes its command line, prints its own errors, and returns an exit status.
#pragma once

#include "support/error.h"
#include "vm/options/command_line.h"

// As `java` exits for a bad option or a missing main class.
enum { EXIT_BAD_USAGE = 1 };
// For `races`, 1 means that it has found some.
enum { EXIT_RACES = 1, EXIT_RACES_USAGE = 2 };

int command_run(CommandLine *line);
int command_record(CommandLine *line);
int command_explore(CommandLine *line);
int command_replay(CommandLine *line);
int command_debug(CommandLine *line);
int command_races(CommandLine *line);

// Prints "tenure: <message>" on stderr, and returns `status`.
int command_fail(int status, const Error *err);
