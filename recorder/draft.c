#include "recorder/draft.h"

#include "schemas/trace_file.h"
#include "support/fatal.h"
#include "support/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <unistd.h>

enum { ORDER_DROP, ORDER_PUBLISH };

struct Draft {
    char *file;
    int channel;
};

// It answers with an Error, which is empty if all went well.
static _Noreturn void keep(int channel, const char *file, const char *path, bool overwrite) {
    sigset_t all; // a Ctrl-C ends the replay, and must leave the keeper to tidy up
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    uint8_t order = ORDER_DROP;
    Error answer = {{0}};
    bool publishes = read(channel, &order, 1) == 1 && order == ORDER_PUBLISH;
    if (!publishes || !trace_file_move(file, path, overwrite, &answer)) unlink(file);
    _exit(write(channel, &answer, sizeof answer) < 0);
}

static char *hidden_name_beside(const char *path) {
    uint64_t unique;
    if (getrandom(&unique, sizeof unique, 0) != sizeof unique) fatal("no random bytes: %s", strerror(errno));
    OWNED_TEXT copy = text_copy(path);
    return text_format("%s/.tenure-%016" PRIx64 ".partial", dirname(copy), unique);
}

Draft *draft_start(const char *path, bool overwrite, Error *err) {
    if (!(overwrite ? trace_file_check_replaceable(path, err) : trace_file_check_absent(path, err))) return NULL;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return error_set(err, "cannot make a socket pair: %s", strerror(errno)), NULL;
    Draft draft = {hidden_name_beside(path), ends[0]};
    pid_t keeper = fork();
    if (keeper == 0) {
        close(ends[0]);
        keep(ends[1], draft.file, path, overwrite);
    }
    if (keeper < 0) error_set(err, "cannot start the process that names it: %s", strerror(errno));
    close(ends[1]);
    if (keeper > 0) return memory_copy(&draft, sizeof draft);
    close(draft.channel);
    free(draft.file);
    return NULL;
}

const char *draft_file(const Draft *draft) { return draft->file; }
int draft_channel(const Draft *draft) { return draft->channel; }

static bool give_order(Draft *draft, uint8_t order, Error *err) {
    signal(SIGPIPE, SIG_IGN);
    bool answered = write(draft->channel, &order, 1) == 1 &&
                    TEMP_FAILURE_RETRY(read(draft->channel, err, sizeof *err)) == sizeof *err;
    if (!answered) error_set(err, "the process that names it was killed; it is left as %s", draft->file);
    close(draft->channel);
    free(draft->file);
    free(draft);
    return err->message[0] == '\0';
}

bool draft_publish(Draft *draft, Error *err) { return give_order(draft, ORDER_PUBLISH, err); }
void draft_drop(Draft *draft) { give_order(draft, ORDER_DROP, &(Error){{0}}); }
