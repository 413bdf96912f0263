#include "vm/options/command_line.h"

#include "support/containers.h"
#include "support/fatal.h"

// The options whose value may be the next argument, each with its other spellings.
static const char *const valued_options[][3] = {
    {"--class-path", "-cp", "-classpath"},
    {"--module-path", "-p"},
    {"--module", "-m"},
    {"--describe-module", "-d"},
    {"--upgrade-module-path"},
    {"--add-modules"},
    {"--limit-modules"},
    {"--add-reads"},
    {"--add-exports"},
    {"--add-opens"},
    {"--patch-module"},
    {"--enable-native-access"},
    {"--source"},
    {"--output", "-o"},
    {"--seed"},
    {"--start-time"},
    {"--clock"},
    {"--jdk"},
    {"--old-gen"},
    {"--schedule"},
    {"--focus"},
    {"--focus-steps"},
    {"--hold"},
    {"--turns"},
    {"--test"},
    {"--max-ticks"},
    {"--runs"},
    {"--jobs"},
    {"--stop-at"},
    {"--step"},
    {"--heap-dump"},
    {"--snapshot"},
    {"--jdwp"},
    {"--source-path"},
    {"--snapshot-memory"},
    {"--format"},
    {"--suppress"},
    {"--suppressions"},
};

static const char *valued_option_name(const char *argument) {
    for (size_t i = 0; i < COUNT_OF(valued_options); i++)
        for (size_t j = 0; j < COUNT_OF(valued_options[i]) && valued_options[i][j]; j++)
            if (strcmp(argument, valued_options[i][j]) == 0) return valued_options[i][0];
    return NULL;
}

const char *option_value(const char *option, const char *name) {
    const char *rest = text_after(option, name);
    return rest && *rest == '=' ? rest + 1 : NULL;
}

static void add_option(CommandLine *line, const char *option) {
    const char *module = option_value(option, "--module");
    if (module) {
        line->mode = LAUNCH_MODULE;
        line->main = text_copy(module);
    } else if (strcmp(option, "-jar") == 0) {
        line->mode = LAUNCH_JAR;
    } else {
        line->awaiting_value = valued_option_name(option);
        if (!line->awaiting_value) string_list_add(&line->options, option);
    }
}

void command_line_add(CommandLine *line, const char *argument) {
    if (line->main) {
        string_list_add(&line->program_arguments, argument);
    } else if (line->awaiting_value) {
        char *option = text_format("%s=%s", line->awaiting_value, argument);
        line->awaiting_value = NULL;
        add_option(line, option);
        free(option);
    } else if (argument[0] == '-') {
        add_option(line, argument);
    } else {
        if (line->mode == LAUNCH_NOTHING) line->mode = LAUNCH_CLASS;
        line->main = text_copy(argument);
    }
}

bool command_line_finish(const CommandLine *line, Error *err) {
    if (line->awaiting_value) return error_set(err, "%s needs a value after it", line->awaiting_value);
    if (line->mode == LAUNCH_JAR && !line->main) return error_set(err, "-jar needs the path of a jar after it");
    return true;
}

void command_line_free(CommandLine *line) {
    string_list_free(&line->options);
    string_list_free(&line->program_arguments);
    free(line->main);
}

StringList command_line_flatten(const CommandLine *line) {
    StringList flat = NULL;
    string_list_add_all(&flat, line->options, arrlen(line->options));
    if (line->mode == LAUNCH_JAR) string_list_add(&flat, "-jar");
    if (line->mode == LAUNCH_MODULE) string_list_add(&flat, "--module");
    if (line->main) string_list_add(&flat, line->main);
    string_list_add_all(&flat, line->program_arguments, arrlen(line->program_arguments));
    return flat;
}

const char *command_line_value(const CommandLine *line, const char *name) {
    const char *value = NULL;
    for (ptrdiff_t i = arrlen(line->options); i-- > 0 && !value;) value = option_value(line->options[i], name);
    return value;
}

static void remove_option(CommandLine *line, ptrdiff_t index) {
    free(line->options[index]);
    arrdel(line->options, index);
}

char *command_line_take_value(CommandLine *line, const char *name) {
    const char *last = command_line_value(line, name);
    char *value = last ? text_copy(last) : NULL;
    for (ptrdiff_t i = arrlen(line->options); i-- > 0;)
        if (option_value(line->options[i], name)) remove_option(line, i);
    return value;
}

bool command_line_take_switch(CommandLine *line, const char *name) {
    ptrdiff_t count = arrlen(line->options);
    for (ptrdiff_t i = count; i-- > 0;)
        if (strcmp(line->options[i], name) == 0) remove_option(line, i);
    return arrlen(line->options) < count;
}

void command_line_set_value(CommandLine *line, const char *name, const char *value) {
    char *option = text_format("%s=%s", name, value);
    free(command_line_take_value(line, name));
    string_list_take(&line->options, option);
}
