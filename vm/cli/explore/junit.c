#include "vm/cli/explore/junit.h"

#include "support/containers.h"
#include "support/embed.h"
#include "support/fatal.h"
#include "vm/cli/explore/maven.h"
#include "vm/cli/source_file.h"

#include <unistd.h>

EMBED(test_runner_text, "vm/cli/explore/TenureTest.java");

bool junit_prepare(CommandLine *line, const char *test, Error *err) {
    if (line->mode != LAUNCH_NOTHING) return error_set(err, "--test is the program to run; leave out %s", line->main);
    const int class_length = (int)strcspn(test, "#");
    if (class_length == 0 || text_ends_with(test, "#"))
        return error_set(err, "--test %s: give CLASS or CLASS#METHOD", test);
    if (!command_line_value(line, "--class-path") && access("pom.xml", F_OK) == 0) {
        OWNED_TEXT name = text_format("%.*s", class_length, test);
        OWNED_TEXT class_path = maven_test_class_path(name, err);
        if (!class_path) return false;
        command_line_set_value(line, "--class-path", class_path);
    }
    line->main = source_file_write("TenureTest", test_runner_text, err);
    if (!line->main) return false;
    line->mode = LAUNCH_CLASS;
    string_list_add(&line->program_arguments, test);
    char *assertions = text_copy("-ea"); // first, so that the user's own switches win
    arrins(line->options, 0, assertions);
    return true;
}

static const char *find_jar(StringList entries, const char *artifact) {
    for (ptrdiff_t i = 0; i < arrlen(entries); i++) {
        const char *slash = strrchr(entries[i], '/');
        if (text_after(slash ? slash + 1 : entries[i], artifact)) return entries[i];
    }
    return NULL;
}

void junit_complete_class_path(CommandLine *line) {
    static const struct {
        const char *wanted, *beside;
    } jars[] = {{"junit-jupiter-engine", "junit-jupiter-api"},
                {"junit-platform-engine", "junit-platform-commons"},
                {"junit-platform-launcher", "junit-platform-commons"}};
    StringList entries = string_list_split(command_line_value(line, "--class-path"), ':');
    for (size_t i = 0; i < COUNT_OF(jars); i++) {
        const char *known = find_jar(entries, jars[i].beside);
        if (!known || find_jar(entries, jars[i].wanted)) continue;
        OWNED_TEXT path = text_substitute(known, jars[i].beside, jars[i].wanted); // in a repository, its folder too
        if (access(path, R_OK) == 0) string_list_add(&entries, path);
    }
    OWNED_TEXT class_path = string_list_join(entries, ":");
    command_line_set_value(line, "--class-path", class_path);
    string_list_free(&entries);
}
