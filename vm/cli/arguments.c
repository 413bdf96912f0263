#include "vm/cli/arguments.h"

#include "schemas/support/containers.h"
#include "vm/options/argfile.h"

#include <errno.h>
#include <stdio.h>

enum { ARGFILE_LIMIT = 64 * MIB };

static bool read_argfile(const char *path, StringList *arguments, Error *err) {
    FILE *file = fopen(path, "re");
    if (!file) return error_set(err, "cannot read the argument file %s: %s", path, strerror(errno));
    char *text = memory_alloc(ARGFILE_LIMIT + 2);
    size_t size = fread(text, 1, ARGFILE_LIMIT + 1, file);
    text[size] = '\0';
    const char *fault = ferror(file)           ? strerror(errno)
                        : strlen(text) < size  ? "it holds NUL bytes; save it as UTF-8 text"
                        : size > ARGFILE_LIMIT ? "it is over the limit of 64 MiB"
                                               : NULL;
    if (!fault) argfile_split(text, arguments);
    free(text);
    fclose(file);
    return !fault || error_set(err, "cannot read the argument file %s: %s", path, fault);
}

static bool add_argfile(CommandLine *line, const char *path, Error *err) {
    StringList arguments = NULL;
    bool ok = read_argfile(path, &arguments, err);
    for (ptrdiff_t i = 0; i < arrlen(arguments); i++) command_line_add(line, arguments[i]);
    string_list_free(&arguments);
    return ok;
}

static bool add_arguments(CommandLine *line, char *const *arguments, Error *err) {
    bool expands = true;
    for (; *arguments; arguments++) {
        const char *argument = *arguments;
        const char *path = expands && !line->main ? text_after(argument, "@") : NULL;
        if (!path) path = text_after(argument, "-XX:VMOptionsFile=");
        if (!line->main && strcmp(argument, "--disable-@files") == 0)
            expands = false;
        else if (line->main || !path || !path[0])
            command_line_add(line, argument);
        else if (path[0] == '@')
            command_line_add(line, path);
        else if (!add_argfile(line, path, err))
            return false;
    }
    return command_line_finish(line, err);
}

bool arguments_read_variable(CommandLine *line, const char *name, Error *err) {
    const char *value = getenv(name);
    if (!value) return true;
    StringList arguments = NULL;
    CommandLine own = {0};
    bool ok = variable_split(value, &arguments, err);
    string_list_take(&arguments, NULL);
    ok = ok && add_arguments(&own, arguments, err);
    if (ok && own.main) ok = error_set(err, "%s is no option; name the program on the command line", own.main);
    string_list_add_all(&line->options, own.options, arrlen(own.options));
    command_line_free(&own);
    string_list_free(&arguments);
    return ok || error_prefix(err, "%s", name);
}

// The announcement is spelled as by `java`, because build tools filter it out of stderr.
static bool read_java_variable(CommandLine *line, const char *name, const char *prefix, Error *err) {
    const char *value = getenv(name);
    if (value) fprintf(stderr, "%sPicked up %s: %s\n", prefix, name, value);
    return arguments_read_variable(line, name, err);
}

bool arguments_read_java(CommandLine *line, char *const *arguments, Error *err) {
    return read_java_variable(line, "JAVA_TOOL_OPTIONS", "", err) &&
           read_java_variable(line, "JDK_JAVA_OPTIONS", "NOTE: ", err) && add_arguments(line, arguments, err) &&
           read_java_variable(line, "_JAVA_OPTIONS", "", err);
}

bool arguments_read_replay(CommandLine *line, char *const *arguments, Error *err) {
    const char *trace = NULL;
    for (; *arguments; arguments++) {
        if (line->awaiting_value || (*arguments)[0] == '-')
            command_line_add(line, *arguments);
        else if (trace)
            return error_set(err, "replay takes one trace, and was given %s and %s", trace, *arguments);
        else
            trace = *arguments;
    }
    if (line->mode != LAUNCH_NOTHING) return error_set(err, "replay takes its program from the trace");
    line->main = trace ? text_copy(trace) : NULL;
    return command_line_finish(line, err);
}
