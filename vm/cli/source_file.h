// Running Main.java. The JDK's own `java` compiles it first, so that a trace shows the program and not the compiler.
#pragma once

#include "vm/options/command_line.h"

// Compiles the file that `line->main` names, and makes `line` launch its first class. `options` are those of `line`,
// and `release` is the value of --source or NULL. The compiler prints its own diagnostics on stderr.
bool source_file_compile(CommandLine *line, const Options *options, const char *release, Error *err);
// Writes a source of Tenure's own to the user's temporary folder. Returns its path, which the caller frees, or NULL.
char *source_file_write(const char *class_name, const char *text, Error *err);
