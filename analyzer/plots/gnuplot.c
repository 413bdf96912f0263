#include "analyzer/plots/gnuplot.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool spawn(FILE *in, FILE *out, FILE *messages, pid_t *child, Error *err) {
    char *const arguments[] = {"gnuplot", "--default-settings", "/dev/stdin", NULL}; // a file stops at an error
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(in), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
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
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPIPE) return true; // the reader has seen enough
    if (WIFSIGNALED(status)) return error_set(err, "gnuplot was ended by a signal: %s", strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) == 0 || fail_with_last_message(messages, err);
}

bool gnuplot_run(const char *script, FILE *out, Error *err) {
    FILE *in = tmpfile();
    FILE *messages = tmpfile();
    pid_t child = 0;
    bool ok = in && messages && fputs(script, in) >= 0 && fseek(in, 0, SEEK_SET) == 0 && fflush(out) == 0;
    if (!ok) error_set(err, "cannot hand the plot to gnuplot: %s", strerror(errno));
    ok = ok && spawn(in, out, messages, &child, err) && await(child, messages, err);
    if (in) fclose(in);
    if (messages) fclose(messages);
    return ok;
}
