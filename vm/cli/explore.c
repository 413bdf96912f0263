#include "vm/cli/commands.h"

int command_explore(CommandLine *line) {
    (void)line;
    return command_fail(EXIT_TENURE_FAILURE, &(Error){"this build has no `explore`"});
}
