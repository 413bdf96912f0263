// The text of --help.
#pragma once

#include "analyzer/cli/commands.h"

#include <stdio.h>

void help_write_overview(FILE *out);
void help_write_command(FILE *out, const Command *command);
