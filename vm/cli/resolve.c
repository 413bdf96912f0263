#include "vm/cli/resolve.h"

#include "support/containers.h"
#include "vm/cli/jdk.h"
#include "vm/cli/source_file.h"
#include "vm/options/parser.h"
#include "vm/options/values.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

char *resolve_process_id(const char *text) {
    char id[16];
    snprintf(id, sizeof id, "%d", (int)getpid());
    return text_substitute(text, "%p", id);
}

static void resolve_log_names(CommandLine *line) {
    char now[32];
    struct tm local;
    strftime(now, sizeof now, "%Y-%m-%d_%H-%M-%S", localtime_r(&(time_t){time(NULL)}, &local));
    for (ptrdiff_t i = 0; i < arrlen(line->options); i++) {
        char **option = &line->options[i];
        if (!text_after(*option, "-Xlog")) continue;
        text_replace(option, resolve_process_id(*option));
        text_replace(option, text_substitute(*option, "%t", now));
    }
}

// `explore` has seeds of its own.
static void resolve_salt(CommandLine *line, const Options *options) {
    if (options->is_dated || options->exploring || options->salt || command_line_value(line, "--seed")) return;
    OWNED_TEXT salt = text_format("%" PRIu32 "%09" PRIu32, arc4random(), arc4random_uniform(1000000000));
    command_line_set_value(line, "--salt", salt);
}

void resolve_start_time(CommandLine *line) {
    free(command_line_take_value(line, "--started"));
    if (command_line_value(line, "--start-time")) return;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    command_line_set_value(line, "--started", value_format_time(now.tv_sec * 1000 + now.tv_nsec / 1000000).text);
}

static void resolve_rules(CommandLine *line) {
    StringList names = NULL;
    for (ExecutionRule rule = 0; rule < RULE_COUNT; rule++) string_list_add(&names, rule_names[rule]);
    OWNED_TEXT list = string_list_join(names, ",");
    command_line_set_value(line, "--rules", list);
    string_list_free(&names);
}

static int is_jar(const struct dirent *entry) {
    return (text_ends_with(entry->d_name, ".jar") || text_ends_with(entry->d_name, ".JAR")) &&
           !strchr(entry->d_name, ':');
}

// The jars of "folder/*" are taken in the order of their names, where `java` leaves it to the file system.
static void add_class_path_entry(StringList *entries, const char *entry) {
    bool is_wildcard = (strcmp(entry, "*") == 0 || text_ends_with(entry, "/*")) && access(entry, F_OK) != 0;
    char *folder = text_format("%.*s", is_wildcard ? (int)strlen(entry) - 1 : 0, entry);
    struct dirent **jars = NULL;
    int count = is_wildcard ? scandir(folder[0] ? folder : ".", &jars, is_jar, alphasort) : 0;
    if (count <= 0) string_list_add(entries, entry);
    for (int i = 0; i < count; i++) {
        string_list_take(entries, text_format("%s%s", folder, jars[i]->d_name));
        free(jars[i]);
    }
    free(jars);
    free(folder);
}

static char *class_path_option(const char *class_path) {
    StringList given = string_list_split(class_path, ':'), entries = NULL;
    for (ptrdiff_t i = 0; i < arrlen(given); i++) add_class_path_entry(&entries, given[i]);
    char *expanded = string_list_join(entries, ":");
    char *option = text_format("--class-path=%s", expanded);
    free(expanded);
    string_list_free(&entries);
    string_list_free(&given);
    return option;
}

static void resolve_class_path(CommandLine *line) {
    for (ptrdiff_t i = 0; i < arrlen(line->options); i++) {
        const char *given = option_value(line->options[i], "--class-path");
        if (given) text_replace(&line->options[i], class_path_option(given));
    }
    const char *inherited = getenv("CLASSPATH");
    if (!inherited || command_line_value(line, "--class-path")) return;
    char *option = class_path_option(inherited);
    arrins(line->options, 0, option);
}

static bool resolve_jdk(CommandLine *line, Error *err) {
    char *home = jdk_find(command_line_value(line, "--jdk"), err);
    if (!home) return false;
    // It comes first, since it says what the other options mean.
    free(command_line_take_value(line, "--java"));
    char *release = text_format("--java=%" PRId32, jdk_release(home)->feature);
    arrins(line->options, 0, release);
    command_line_set_value(line, "--jdk", home);
    free(home);
    return true;
}

static bool resolve_program(CommandLine *line, const Options *options, const char *release, Error *err) {
    if (options->launch_mode == LAUNCH_JAR && access(line->main, R_OK) != 0)
        return error_set(err, "cannot read the jar %s: %s; check the path after -jar", line->main, strerror(errno));
    if (options->launch_mode != LAUNCH_CLASS)
        return !release || error_set(err, "--source applies only to a source file");
    bool is_source = release || (text_ends_with(line->main, ".java") && access(line->main, F_OK) == 0);
    return !is_source || source_file_compile(line, options, release, err);
}

bool resolve_command_line(CommandLine *line, Error *err) {
    resolve_rules(line);
    resolve_log_names(line);
    if (!command_line_value(line, "--clock")) command_line_set_value(line, "--clock", "auto");
    resolve_class_path(line);
    char *release = command_line_take_value(line, "--source");
    Options options = options_defaults();
    StringList notes = NULL;
    bool ok = resolve_jdk(line, err) && options_parse(&options, line, &notes, err) &&
              resolve_program(line, &options, release, err);
    for (ptrdiff_t i = 0; ok && i < arrlen(notes); i++) fprintf(stderr, "tenure: note: %s\n", notes[i]);
    resolve_salt(line, &options);
    resolve_start_time(line);
    string_list_free(&notes);
    options_free(&options);
    free(release);
    return ok;
}
