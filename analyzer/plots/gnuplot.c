#include "analyzer/plots/gnuplot.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

static bool spawn(FILE *in, int out, FILE *messages, pid_t *child, Error *err) {
    char *const arguments[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL}; // a file stops at an error
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(in), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(messages), STDERR_FILENO);
    int failure = posix_spawnp(child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure == ENOENT)
        return error_set(err, "plots need gnuplot, which is not on PATH: install it (apt-get install gnuplot-nox), "
                              "or write a script with 'plot -o FILE.gp'");
    return failure == 0 || error_set(err, "cannot start gnuplot: %s", strerror(failure));
}

// gnuplot echoes the failing command first, and gives the reason last.
static bool fail_with_last_message(FILE *messages, Error *err) {
    char line[512];
    error_set(err, "no reason given");
    rewind(messages);
    while (fgets(line, sizeof line, messages)) {
        const char *text = line + strspn(line, " \t\n");
        if (*text) error_set(err, "%.*s", (int)strcspn(text, "\n"), text);
    }
    return error_prefix(err, "gnuplot failed");
}

static bool await(pid_t child, FILE *messages, Error *err) {
    int status = 0;
    if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return error_set(err, "cannot wait for gnuplot: %s", strerror(errno));
    if (WIFSIGNALED(status)) return error_set(err, "gnuplot was ended by a signal: %s", strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0 || fail_with_last_message(messages, err);
}

static bool copy_drawing(int from, FILE *out, Error *err) {
    char buffer[1 << 16];
    ssize_t count;
    while ((count = TEMP_FAILURE_RETRY(read(from, buffer, sizeof buffer))) > 0) fwrite(buffer, 1, (size_t)count, out);
    return count == 0 || error_set(err, "cannot read the plot from gnuplot: %s", strerror(errno));
}

static bool draw(FILE *in, FILE *out, FILE *messages, Error *err) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return error_set(err, "cannot start gnuplot: %s", strerror(errno));
    pid_t child = 0;
    bool started = spawn(in, ends[1], messages, &child, err);
    close(ends[1]);
    bool copied = started && copy_drawing(ends[0], out, err);
    close(ends[0]);
    return started && await(child, messages, err) && copied;
}

// It needs no room on any disk. Returns NULL on failure.
static FILE *open_memory_file(void) {
    int descriptor = memfd_create("gnuplot", MFD_CLOEXEC);
    return descriptor < 0 ? NULL : fdopen(descriptor, "w+");
}

bool gnuplot_run(const char *script, FILE *out, Error *err) {
    FILE *in = open_memory_file();
    FILE *messages = open_memory_file();
    bool ok = in && messages && fputs(script, in) >= 0 && fseek(in, 0, SEEK_SET) == 0;
    if (!ok) error_set(err, "cannot hand the plot to gnuplot: %s", strerror(errno));
    ok = ok && draw(in, out, messages, err);
    if (in) fclose(in);
    if (messages) fclose(messages);
    return ok;
}
