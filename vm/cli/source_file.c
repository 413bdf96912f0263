#include "vm/cli/source_file.h"

#include "support/containers.h"
#include "support/fatal.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

__asm__(".pushsection .rodata\n"
        "source_compiler_text: .incbin \"vm/cli/SourceCompiler.java\"\n"
        ".byte 0\n"
        ".popsection");
extern const char source_compiler_text[] __attribute__((visibility("hidden")));

// Others can write to the temporary folder, and must not be able to plant classes in ours.
static char *private_folder(Error *err) {
    const char *temporary = getenv("TMPDIR");
    char *path = text_format("%s/tenure-%u", temporary && *temporary ? temporary : "/tmp", getuid());
    struct stat status;
    if (mkdir(path, 0700) != 0 && errno != EEXIST)
        error_set(err, "cannot create %s: %s; set TMPDIR to a folder that you can write", path, strerror(errno));
    else if (lstat(path, &status) != 0 || !S_ISDIR(status.st_mode) || status.st_uid != getuid() || status.st_mode & 022)
        error_set(err, "%s is not a folder of yours alone; remove it, or set TMPDIR to another", path);
    else
        return path;
    free(path);
    return NULL;
}

static void add_compiler_options(StringList *command, const CommandLine *line, const Options *options) {
    static const char *const shared[] = {
        "--module-path=",  "--add-exports=",         "--add-modules=",  "--limit-modules=",
        "--patch-module=", "--upgrade-module-path=", "--enable-preview"};
    for (ptrdiff_t i = 0; i < arrlen(line->options); i++)
        for (size_t j = 0; j < COUNT_OF(shared); j++)
            if (text_after(line->options[i], shared[j]) && strcmp(line->options[i], "--add-modules=ALL-DEFAULT") != 0)
                string_list_add(command, line->options[i]);
    const char *class_path = options_property(options, "java.class.path");
    string_list_take(command, text_format("--class-path=%s", class_path[0] ? class_path : "."));
}

// Runs the command, which ends with NULL, and returns the line that it prints. The caller frees it.
// The environment is fixed: the user's Java options are for the program, and the locale does not matter.
static char *read_answer(StringList command, Error *err) {
    int answer = memfd_create("answer", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, answer, STDOUT_FILENO);
    char *environment[] = {"LC_ALL=C.UTF-8", NULL};
    pid_t child;
    int status = 0, failure = posix_spawn(&child, command[0], &actions, NULL, command, environment);
    posix_spawn_file_actions_destroy(&actions);
    if (!failure) TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
    char text[2 * PATH_MAX];
    ssize_t size = pread(answer, text, sizeof text, 0);
    close(answer);
    if (failure)
        error_set(err, "cannot start %s to compile it: %s", command[0], strerror(failure));
    else if (status != 0 || size <= 0)
        error_set(err, "compilation failed");
    else
        return text_format("%.*s", (int)size, text);
    return NULL;
}

static char *run_compiler(const CommandLine *line, const Options *options, const char *release, char *folder,
                          Error *err) {
    int compiler = memfd_create("SourceCompiler", 0);
    if (compiler < 0 || dprintf(compiler, "%s", source_compiler_text) < 0) fatal("memfd_create: %s", strerror(errno));
    StringList command = NULL;
    string_list_take(&command, text_format("%s/bin/java", options->jdk_home));
    char *quick_start[] = {"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"};
    string_list_add_all(&command, quick_start, COUNT_OF(quick_start));
    string_list_take(&command, text_format("--source=%d", options->release->feature));
    string_list_take(&command, text_format("/proc/self/fd/%d", compiler));
    string_list_add_all(&command, (char *[]){line->main, folder}, 2);
    const char *encoding = options_property(options, "file.encoding");
    string_list_add(&command, encoding ? encoding : "UTF-8");
    if (release)
        string_list_take(&command, text_format("--release=%s", release));
    else if (options->enable_preview)
        string_list_take(&command, text_format("--source=%d", options->release->feature));
    add_compiler_options(&command, line, options);
    string_list_take(&command, NULL);
    char *answer = read_answer(command, err);
    string_list_free(&command);
    close(compiler);
    return answer;
}

// `answer` is "<class path>/<main class>".
static void launch_classes(CommandLine *line, const Options *options, const char *answer) {
    const char *slash = strrchr(answer, '/'), *class_path = options_property(options, "java.class.path");
    ASSERT(slash, "the compiler answered '%s'", answer);
    string_list_take(&line->options, text_format("--class-path=%.*s:%s", (int)(slash - answer), answer, class_path));
    char *source = realpath(line->main, NULL);
    string_list_take(&line->options, text_format("-Djdk.launcher.sourcefile=%s", source ? source : line->main));
    free(source);
    text_replace(&line->main, text_copy(slash + 1));
}

// It is renamed into place, since another process may be compiling it.
char *source_file_write(const char *class_name, const char *text, Error *err) {
    OWNED_TEXT parent = private_folder(err);
    if (!parent) return NULL;
    OWNED_TEXT folder = text_format("%s/%s", parent, class_name);
    OWNED_TEXT draft = text_format("%s/%d.draft", folder, (int)getpid());
    OWNED_TEXT path = text_format("%s/%s.java", folder, class_name);
    mkdir(folder, 0700);
    FILE *out = fopen(draft, "we");
    const bool is_written = out && fputs(text, out) >= 0;
    if (out && fclose(out) == 0 && is_written && rename(draft, path) == 0) return text_copy(path);
    return error_set(err, "cannot write %s: %s", path, strerror(errno)), NULL;
}

bool source_file_compile(CommandLine *line, const Options *options, const char *release, Error *err) {
    if (access(line->main, R_OK) != 0) return error_set(err, "cannot read %s: %s", line->main, strerror(errno));
    char *folder = private_folder(err);
    if (!folder) return false;
    char *answer = run_compiler(line, options, release, folder, err);
    free(folder);
    if (!answer) return error_prefix(err, "%s", line->main);
    launch_classes(line, options, answer);
    free(answer);
    return true;
}
