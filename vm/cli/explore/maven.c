// The class path is read from the compiler plugin's settings in Maven's debug output. Unlike
// dependency:build-classpath, that needs no plugin that the project does not use anyway.
#include "vm/cli/explore/maven.h"

#include "support/containers.h"
#include "support/printable.h"
#include "support/string_list.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

// The list in "[DEBUG]   (f) testPath = [a, b]" as "a:b", or NULL for any other line.
static char *class_path_in(const char *line) {
    static const char setting[] = "(f) testPath = [";
    const char *start = strstr(line, setting), *end = strrchr(line, ']');
    if (!start || end < start) return NULL;
    start += strlen(setting);
    OWNED_TEXT list = text_format("%.*s", (int)(end - start), start);
    return text_substitute(list, ", /", ":/");
}

// The tests' own folder comes first.
static bool has_test(const char *class_path, const char *class_name) {
    OWNED_TEXT name = text_substitute(class_name, ".", "/");
    OWNED_TEXT path = text_format("%.*s/%s.class", (int)strcspn(class_path, ":"), class_path, name);
    return access(path, F_OK) == 0;
}

static void read_output(FILE *output, StringList *class_paths, StringList *errors) {
    char *line = NULL;
    for (size_t room = 0; getline(&line, &room, output) > 0;) {
        line[strcspn(line, "\r\n")] = '\0';
        char *class_path = class_path_in(line);
        if (class_path) string_list_take(class_paths, class_path);
        if (text_after(line, "[ERROR]") || (line[0] != '[' && strstr(line, "mvn")))
            string_list_take(errors, text_printable(line));
    }
    free(line);
}

char *maven_test_class_path(const char *class_name, Error *err) {
    const char *maven = access("mvnw", X_OK) == 0 ? "./mvnw" : "mvn";
    OWNED_TEXT command = text_format("%s -B -X test-compile </dev/null 2>&1", maven);
    fprintf(stderr, "tenure: running `%s test-compile` for the class path of the tests\n", maven);
    FILE *output = popen(command, "re"); // NOLINT(cert-env33-c): the command is fixed
    if (!output) return error_set(err, "cannot run %s: %s", maven, strerror(errno)), NULL;
    StringList class_paths = NULL, errors = NULL;
    read_output(output, &class_paths, &errors);
    const bool has_built = pclose(output) == 0;
    char *chosen = NULL;
    for (ptrdiff_t i = 0; has_built && i < arrlen(class_paths) && !chosen; i++)
        if (has_test(class_paths[i], class_name) || i == arrlen(class_paths) - 1) chosen = text_copy(class_paths[i]);
    for (ptrdiff_t i = 0; !has_built && i < arrlen(errors); i++) fprintf(stderr, "%s\n", errors[i]);
    string_list_free(&class_paths);
    string_list_free(&errors);
    if (!chosen)
        error_set(err, "`%s test-compile` %s; give the class path of the tests with -cp", maven,
                  has_built ? "has named no class path" : "has failed");
    return chosen;
}
