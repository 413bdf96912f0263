// --help and --version.
#pragma once

#include "vm/options/command_line.h"

#include <stdio.h>

bool help_is_option(const char *argument);
bool help_requested(const CommandLine *line);
// The help of one command, or the overview if `command` is NULL or names none.
void help_print(FILE *out, const char *command);
void help_print_version(void);
