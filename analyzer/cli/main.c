// tenure-analyze: answers questions about a trace.
#include "analyzer/cli/help.h"
#include "analyzer/output/progress.h"
#include "support/fatal.h"
#include "support/quote.h"

#include <errno.h>
#include <locale.h>
#include <signal.h>
#include <string.h>

static const char PROGRAM[] = "tenure-analyze";

static Status dispatch(Arguments arguments, Error *err) {
    if (arguments.options[OPTION_VERSION]) {
        printf("%s %s\n", PROGRAM, TENURE_VERSION);
        return STATUS_OK;
    }
    bool help = arguments.options[OPTION_HELP];
    const char *name = arguments.command;
    if (name && strcmp(name, "help") == 0) {
        help = true;
        name = arguments.operand_count > 0 ? arguments.operands[0] : NULL;
    }
    if (!name && help) {
        help_write_overview(stdout);
        return STATUS_OK;
    }
    if (!name) {
        error_set(err, "no command given; try '%s summary TRACE', or '%s --help'", PROGRAM, PROGRAM);
        return STATUS_ERROR;
    }
    const Command *command = command_find(name, err);
    if (command && help) {
        help_write_command(stdout, command);
        return STATUS_OK;
    }
    if (!command || !command_accepts(command, &arguments, err)) return STATUS_ERROR;
    return command->run(command, &arguments, err);
}

int main(int argc, char **argv) {
    fatal_set_program(PROGRAM, STATUS_ERROR);
    setlocale(LC_CTYPE, "C.UTF-8"); // a trace's text is UTF-8, whatever the user's locale
    signal(SIGPIPE, SIG_DFL);       // a closed pipe ends a report quietly
    signal(SIGXFSZ, SIG_IGN);       // a file size limit fails the write, like a full disk
    Error err;
    Arguments arguments;
    Status status = arguments_parse(argc, argv, &arguments, &err) ? dispatch(arguments, &err) : STATUS_ERROR;
    arguments_free(&arguments);
    progress_end();
    if ((fflush(stdout) != 0 || ferror(stdout)) && status != STATUS_ERROR) {
        error_set(&err, "cannot write the output: %s", strerror(errno));
        status = STATUS_ERROR;
    }
    if (status != STATUS_OK) {
        fprintf(stderr, "%s: ", PROGRAM);
        quote_terminal(stderr, err.message);
        fputc('\n', stderr);
    }
    return (int)status;
}
