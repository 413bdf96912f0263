// `tenure races`: a replay with the detector on, and then its report.
#include "support/containers.h"
#include "support/fatal.h"
#include "vm/cli/arguments.h"
#include "vm/cli/commands.h"
#include "vm/cli/description.h"
#include "vm/cli/session.h"

#include "vm/races/report.h"

#include <locale.h>

typedef struct {
    RaceSearch search;
    RaceList list;
    RaceWriter *write;
    StringList suppressions;
    const char *trace;
} RacesCommand;

static int report(RaceSearch *search) {
    RacesCommand *command = (RacesCommand *)search;
    int32_t suppressed = 0;
    for (ptrdiff_t i = 0; i < arrlen(command->suppressions); i++)
        suppressed += race_list_suppress(&command->list, command->suppressions[i]);
    OWNED_TEXT word = shell_word(command->trace);
    command->write(stdout, &command->list, word);
    if (fflush(stdout) != 0 || ferror(stdout))
        return command_fail(EXIT_TENURE_FAILURE, &(Error){"cannot write the report"});
    if (suppressed) fprintf(stderr, "tenure: %d suppressed\n", suppressed);
    return arrlen(command->list.races) > 0 ? EXIT_RACES : 0;
}

static bool choose_format(RacesCommand *command, const char *name, Error *err) {
    static const struct {
        const char *name;
        RaceWriter *write;
    } formats[] = {{"table", races_write_table}, {"csv", races_write_csv}, {"json", races_write_json}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (strcmp(name, formats[i].name) != 0) continue;
        command->write = formats[i].write;
        return true;
    }
    return error_set(err, "--format %s: give table, csv or json", name);
}

// A pattern to a line. `#` starts a comment.
static bool read_suppressions(RacesCommand *command, const char *path, Error *err) {
    OWNED_TEXT text = arguments_read_text(path, err);
    if (!text) return false;
    StringList lines = string_list_split(text, '\n');
    for (ptrdiff_t i = 0; i < arrlen(lines); i++) {
        const char *start = lines[i] + strspn(lines[i], " \t");
        const int length = (int)strcspn(start, " \t\r#");
        if (length > 0) string_list_take(&command->suppressions, text_format("%.*s", length, start));
    }
    string_list_free(&lines);
    return true;
}

static bool take_option(RacesCommand *command, const char *option, Error *err) {
    const char *format = option_value(option, "--format"), *pattern = option_value(option, "--suppress"),
               *path = option_value(option, "--suppressions");
    if (format) return choose_format(command, format, err);
    if (path) return read_suppressions(command, path, err);
    if (pattern) string_list_add(&command->suppressions, pattern);
    return pattern || error_set(err, "races does not take %s; see `tenure races --help`", option);
}

int command_races(CommandLine *line) {
    RacesCommand command = {.search = {&command.list, report}, .write = races_write_table, .trace = line->main};
    Error err;
    bool ok = line->main || error_set(&err, "name the trace to search: tenure races FILE.trace");
    for (ptrdiff_t i = 0; ok && i < arrlen(line->options); i++) ok = take_option(&command, line->options[i], &err);
    setlocale(LC_CTYPE, "C.UTF-8"); // now, since a replay can open no file
    const int status = ok ? session_find_races(line->main, &command.search) : command_fail(EXIT_RACES_USAGE, &err);
    race_list_free(&command.list);
    string_list_free(&command.suppressions);
    return status;
}
