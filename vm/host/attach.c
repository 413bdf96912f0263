#include "vm/host/attach.h"

#include "support/memory.h"
#include "support/text.h"
#include "vm/host/door.h"
#include "vm/host/sockets.h"

#include <signal.h>
#include <stdio.h>

enum { BACKLOG = 16, SOCKET_FLAGS = SOCK_CLOEXEC | SOCK_NONBLOCK };

static char *socket_path(void) { return text_format(HOST_ATTACH_FOLDER "/.java_pid%d", getpid()); }

static bool is_own(const char *path, mode_t type) {
    struct stat file;
    return lstat(path, &file) == 0 && (file.st_mode & S_IFMT) == type && file.st_uid == geteuid();
}

static bool is_asked_for(void) {
    OWNED_TEXT here = text_format(".attach_pid%d", getpid());
    OWNED_TEXT elsewhere = text_format(HOST_ATTACH_FOLDER "/%s", here);
    return is_own(here, S_IFREG) || is_own(elsewhere, S_IFREG);
}

static bool signal_connections(int os) {
    signals_catch(HOST_ATTACH_SIGNAL);
    return fcntl(os, F_SETOWN, getpid()) == 0 && fcntl(os, F_SETSIG, HOST_ATTACH_SIGNAL) == 0 &&
           fcntl(os, F_SETFL, O_NONBLOCK | O_ASYNC) == 0;
}

// A client connects as soon as it sees the name, so the socket gets that last.
static bool listen_at(int os, const char *path) {
    struct sockaddr_un draft = {.sun_family = AF_UNIX};
    snprintf(draft.sun_path, sizeof draft.sun_path, "%s.tmp", path);
    if (is_own(draft.sun_path, S_IFSOCK)) unlink(draft.sun_path);
    if (bind(os, (const struct sockaddr *)&draft, sizeof draft) != 0) return false;
    if (chmod(draft.sun_path, S_IRUSR | S_IWUSR) == 0 && lchown(draft.sun_path, geteuid(), getegid()) == 0 &&
        listen(os, BACKLOG) == 0 && signal_connections(os) && rename(draft.sun_path, path) == 0)
        return true;
    const int error = errno;
    unlink(draft.sun_path);
    errno = error;
    return false;
}

static void open_socket(Host *host) {
    if (host->attach.path && is_own(host->attach.path, S_IFSOCK)) return;
    attach_close(host); // someone has deleted its file
    char *path = socket_path();
    const int os = socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0);
    if (os >= 0 && listen_at(os, path)) {
        host->attach = (AttachSocket){true, path, os};
        return;
    }
    fprintf(stderr, "tenure: nothing can attach, since %s cannot be opened: %s\n", path, host_error_text(errno));
    if (os >= 0) close(os);
    free(path);
}

void host_attach_allow(Host *host, bool opens_now) {
    if (!door_is_live(host)) return;
    host->attach.is_allowed = true;
    OWNED_TEXT stale = socket_path(); // of a killed process with the same id; a client would take it for ours
    if (is_own(stale, S_IFSOCK)) unlink(stale);
    if (opens_now) open_socket(host);
}

uint64_t attach_take_signals(Host *host) {
    const uint64_t signals = signals_take(), quit = UINT64_C(1) << (SIGQUIT - 1);
    if (!(signals & quit) || !host->attach.is_allowed || !is_asked_for()) return signals;
    open_socket(host);
    return signals & ~quit;
}

static int accept_own(const Host *host) {
    if (!host->attach.path) return door_fail(EAGAIN);
    for (;;) {
        const int os = accept4(host->attach.os, NULL, NULL, SOCKET_FLAGS);
        if (os < 0) return -1;
        struct ucred peer;
        socklen_t size = sizeof peer;
        if (getsockopt(os, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid()) return os;
        close(os);
    }
}

int32_t host_attach_accept(Host *host) { return DOOR_DESCRIPTOR(host, ATTACH_ACCEPT, accept_own(host)); }

void attach_close(Host *host) {
    if (!host->attach.path) return;
    if (is_own(host->attach.path, S_IFSOCK)) unlink(host->attach.path);
    close(host->attach.os);
    text_replace(&host->attach.path, NULL);
}
