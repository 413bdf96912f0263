// Gathers a command line from all the places that `java` takes one from. `arguments` ends with NULL.
// Each call adds to `line`, which is the caller's to free even after a failure.
#pragma once

#include "vm/options/command_line.h"

// A file of arguments, less any byte order mark. The caller frees it. NULL on failure.
char *arguments_read_text(const char *path, Error *err);
// The arguments with their @argfiles, and JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS and _JAVA_OPTIONS.
bool arguments_read_java(CommandLine *line, char *const *arguments, Error *err);
// The options in one environment variable, if it is set.
bool arguments_read_variable(CommandLine *line, const char *name, Error *err);
// Options before and after one operand, the trace, which becomes `line->main`.
bool arguments_read_replay(CommandLine *line, char *const *arguments, Error *err);
