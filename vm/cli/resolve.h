// Settles all that a command line leaves to the host, so that the line alone describes the run.
#pragma once

#include "vm/options/command_line.h"

// Finds the JDK, fixes the start time, expands the class path, and compiles a source file. It checks every option and
// prints the notes about them. The caller has taken out its own options, such as --output.
bool resolve_command_line(CommandLine *line, Error *err);

// Makes this moment the start of the run, unless the user chose one. resolve_command_line has done it once.
void resolve_start_time(CommandLine *line);

// A copy of `text` with the process id in place of each %p. The caller frees it.
char *resolve_process_id(const char *text);
