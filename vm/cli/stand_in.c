// The `java` that build tools and scripts are pointed at: `tenure record`, with Tenure's options in TENURE_OPTIONS.
#include "vm/cli/arguments.h"
#include "vm/cli/commands.h"
#include "vm/cli/help.h"

int main(int argc, char **argv) {
    CommandLine line = {0};
    Error err;
    int status = 0;
    if (!arguments_read_variable(&line, "TENURE_OPTIONS", &err) || !arguments_read_java(&line, argv + (argc > 0), &err))
        status = command_fail(EXIT_BAD_USAGE, &err);
    else if (help_requested(&line))
        help_print(stdout, "record");
    else
        status = command_record(&line);
    command_line_free(&line);
    return status;
}
