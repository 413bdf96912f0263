#include "vm/cli/arguments.h"

#include "support/containers.h"
#include "vm/options/argfile.h"

#include <errno.h>
#include <stdio.h>

#define OPTIONS_FILE "-XX:VMOptionsFile"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
enum { ARGFILE_LIMIT = 64 * MIB };

char *arguments_read_text(const char *path, Error *err) {
    FILE *file = fopen(path, "re");
    if (!file) return error_set(err, "cannot read the argument file %s: %s", path, strerror(errno)), NULL;
    OWNED_TEXT text = memory_alloc(ARGFILE_LIMIT + 2);
    size_t size = fread(text, 1, ARGFILE_LIMIT + 1, file);
    text[size] = '\0';
    const char *fault = ferror(file)           ? strerror(errno)
                        : strlen(text) < size  ? "it holds NUL bytes; save it as UTF-8 text"
                        : size > ARGFILE_LIMIT ? "it is over the limit of 64 MiB"
                                               : NULL;
    fclose(file);
    if (fault) return error_set(err, "cannot read the argument file %s: %s", path, fault), NULL;
    const char *after_mark = text_after(text, BYTE_ORDER_MARK);
    return text_copy(after_mark ? after_mark : text);
}

static bool add_argfile(CommandLine *line, const char *path, Error *err) {
    OWNED_TEXT text = arguments_read_text(path, err);
    if (!text) return false;
    StringList arguments = NULL;
    argfile_split(text, &arguments);
    for (ptrdiff_t i = 0; i < arrlen(arguments); i++) command_line_add(line, arguments[i]);
    string_list_free(&arguments);
    return true;
}

static bool add_arguments(CommandLine *line, char *const *arguments, Error *err) {
    bool expands = true;
    for (; *arguments; arguments++) {
        const char *argument = *arguments;
        const char *path = expands && !line->main ? text_after(argument, "@") : NULL;
        if (!line->main && strcmp(argument, "--disable-@files") == 0)
            expands = false;
        else if (!path || !path[0])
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

// Puts the options that the file holds on the end of `options`.
static bool add_options_file(StringList *options, const char *path, Error *err) {
    OWNED_TEXT text = arguments_read_text(path, err);
    if (!text) return false;
    StringList arguments = NULL;
    CommandLine own = {0};
    bool ok = variable_split(text, &arguments, err);
    for (ptrdiff_t i = 0; i < arrlen(arguments); i++) command_line_add(&own, arguments[i]);
    ok = ok && command_line_finish(&own, err);
    if (ok && own.main) ok = error_set(err, "%s is no option; this kind of file has no comments or program", own.main);
    if (ok && command_line_value(&own, OPTIONS_FILE)) ok = error_set(err, "it may not name another options file");
    string_list_add_all(options, own.options, arrlen(own.options));
    command_line_free(&own);
    string_list_free(&arguments);
    return ok || error_prefix(err, "%s=%s", OPTIONS_FILE, path);
}

static bool expand_options_files(CommandLine *line, Error *err) {
    StringList given = line->options;
    line->options = NULL;
    bool ok = true;
    for (ptrdiff_t i = 0; ok && i < arrlen(given); i++) {
        const char *path = option_value(given[i], OPTIONS_FILE);
        if (path)
            ok = add_options_file(&line->options, path, err);
        else
            string_list_add(&line->options, given[i]);
    }
    string_list_free(&given);
    return ok;
}

// Only the last such file counts, and its flags go first, so that any other option overrides them.
static bool expand_flags_file(CommandLine *line, Error *err) {
    OWNED_TEXT path = command_line_take_value(line, "-XX:Flags");
    if (!path) return true;
    OWNED_TEXT text = arguments_read_text(path, err);
    if (!text) return false;
    StringList options = NULL;
    flags_file_split(text, &options);
    string_list_add_all(&options, line->options, arrlen(line->options));
    string_list_free(&line->options);
    line->options = options;
    return true;
}

bool arguments_read_java(CommandLine *line, char *const *arguments, Error *err) {
    return read_java_variable(line, "JAVA_TOOL_OPTIONS", "", err) &&
           read_java_variable(line, "JDK_JAVA_OPTIONS", "NOTE: ", err) && add_arguments(line, arguments, err) &&
           read_java_variable(line, "_JAVA_OPTIONS", "", err) && expand_options_files(line, err) &&
           expand_flags_file(line, err);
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
