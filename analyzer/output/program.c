#include "analyzer/output/program.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

FILE *memory_file_open(void) {
    int descriptor = memfd_create("tenure", MFD_CLOEXEC);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w+");
}

static int spawn(Program *program, int in, int out) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(program->messages), STDERR_FILENO);
    int failure = posix_spawnp(&program->child, program->arguments[0], &actions, NULL, program->arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

bool program_start(Program *program, int in, int out, Error *err) {
    const char *name = program->arguments[0];
    program->messages = memory_file_open();
    if (!program->messages) return error_set(err, "cannot start %s: %s", name, strerror(errno));
    const int failure = spawn(program, in, out);
    if (failure == 0) return true;
    fclose(program->messages);
    return failure == ENOENT ? error_set(err, "%s", program->if_missing)
                             : error_set(err, "cannot start %s: %s", name, strerror(failure));
}

static bool fail_with_reason(const Program *program, Error *err) {
    char line[512];
    error_set(err, "no reason given");
    rewind(program->messages);
    while (fgets(line, sizeof line, program->messages)) {
        const char *text = line + strspn(line, " \t\n");
        if (!*text) continue;
        error_set(err, "%.*s", (int)strcspn(text, "\n"), text);
        if (!program->gives_reason_last) break;
    }
    return error_prefix(err, "%s failed", program->arguments[0]);
}

static bool await(const Program *program, Error *err) {
    const char *name = program->arguments[0];
    int status = 0;
    if (TEMP_FAILURE_RETRY(waitpid(program->child, &status, 0)) < 0)
        return error_set(err, "cannot wait for %s: %s", name, strerror(errno));
    if (WIFSIGNALED(status)) return error_set(err, "%s was ended by a signal: %s", name, strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0 || fail_with_reason(program, err);
}

bool program_finish(Program *program, Error *err) {
    const bool ok = await(program, err);
    fclose(program->messages);
    return ok;
}
