#include "support/fatal.h"
#include "vm/cli/arguments.h"
#include "vm/cli/commands.h"
#include "vm/cli/help.h"
#include "vm/options/spelling.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    bool (*read)(CommandLine *line, char *const *arguments, Error *err);
    int (*execute)(CommandLine *line);
    int usage_status;
} Command;

static const Command commands[] = {
    {"run", arguments_read_java, command_run, EXIT_BAD_USAGE},
    {"record", arguments_read_java, command_record, EXIT_BAD_USAGE},
    {"explore", arguments_read_java, command_explore, EXIT_BAD_USAGE},
    {"replay", arguments_read_replay, command_replay, EXIT_BAD_USAGE},
    {"debug", arguments_read_replay, command_debug, EXIT_BAD_USAGE},
    {"races", arguments_read_replay, command_races, EXIT_RACES_USAGE},
};

static int execute(const Command *command, char *const *arguments) {
    CommandLine line = {0};
    Error err;
    int status = 0;
    if (!command->read(&line, arguments, &err))
        status = command_fail(command->usage_status, &err);
    else if (help_requested(&line))
        help_print(stdout, command->name);
    else
        status = command->execute(&line);
    command_line_free(&line);
    return status;
}

static int refuse_unknown(const char *name) {
    Spelling spelling = spelling_start(name);
    for (size_t i = 0; i < COUNT_OF(commands); i++) spelling_consider(&spelling, commands[i].name);
    Error err;
    if (spelling.best)
        error_set(&err, "unknown command %s; did you mean `tenure %s`?", name, spelling.best);
    else
        error_set(&err,
                  "unknown command %s; start with run, record, explore, replay, debug or races, or see `tenure --help`",
                  name);
    return command_fail(EXIT_BAD_USAGE, &err);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        help_print(stderr, NULL);
        return EXIT_BAD_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        help_print_version();
        return 0;
    }
    if (strcmp(argv[1], "help") == 0 || help_is_option(argv[1])) {
        help_print(stdout, argv[2]);
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0) return execute(&commands[i], argv + 2);
    return refuse_unknown(argv[1]);
}
