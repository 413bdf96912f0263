// A java command line, taken apart: the options, what to launch, and the program's arguments.
#pragma once

#include "support/error.h"
#include "support/string_list.h"
#include "vm/options/options.h"

// Starts zeroed, and owns its strings.
typedef struct {
    StringList options; // one string each, under the long name: "-cp lib" is "--class-path=lib"
    LaunchMode mode;
    char *main; // NULL until it is seen; all that follows is the program's
    StringList program_arguments;
    const char *awaiting_value; // the option that the next argument belongs to
} CommandLine;

void command_line_add(CommandLine *line, const char *argument);
// Fails when the line ends in the middle of an option.
bool command_line_finish(const CommandLine *line, Error *err);
void command_line_free(CommandLine *line);

// The arguments that give this line again. The caller frees them.
StringList command_line_flatten(const CommandLine *line);

// The last value given for "--name", or NULL.
const char *command_line_value(const CommandLine *line, const char *name);
// Removes every "--name=value", and returns the last value, which the caller frees, or NULL.
char *command_line_take_value(CommandLine *line, const char *name);
// Removes every occurrence of the option, and says whether there was one.
bool command_line_take_switch(CommandLine *line, const char *name);
// Makes `value` the only value of "--name".
void command_line_set_value(CommandLine *line, const char *name, const char *value);

// The value in "--name=value" if `option` has that name, or else NULL.
const char *option_value(const char *option, const char *name);
