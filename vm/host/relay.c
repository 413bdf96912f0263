// A child process that inherits stdout or stderr writes to a pipe instead, and its bytes are passed on and logged, so
// that a replay prints them too.
#include "schemas/support/containers.h"
#include "vm/host/door.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <unistd.h>

enum { PIPE_CAPACITY = 1 << 16 };

int relay_open(Host *host, int32_t stream) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) return -1;
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    arrput(host->relays, ((Relay){ends[0], stream}));
    return ends[1];
}

// Returns whether the pipe is still of use. If the stream has no reader, the child should find that out too.
static bool pass_on(Host *host, Relay relay) {
    size_t kept = arrlenu(host->relayed[relay.stream]);
    uint8_t *bytes = arraddnptr(host->relayed[relay.stream], PIPE_CAPACITY);
    ssize_t count = read(relay.os, bytes, PIPE_CAPACITY);
    bool usable = count < 0 ? errno == EAGAIN : count > 0 && os_write_all(relay.stream, bytes, (size_t)count) == 0;
    arrsetlen(host->relayed[relay.stream], kept + (count > 0 ? (size_t)count : 0));
    return usable;
}

void relay_pump(Host *host) {
    for (ptrdiff_t i = 0; i < arrlen(host->relays); i++) {
        if (pass_on(host, host->relays[i])) continue;
        close(host->relays[i].os);
        arrdel(host->relays, i);
        i--;
    }
}

static void log_stream(Host *host, int32_t stream) {
    uint8_t piece[BUFSIZ];
    size_t done = 0;
    for (int64_t count = sizeof piece; count == sizeof piece; done += sizeof piece) {
        size_t left = door_is_live(host) ? arrlenu(host->relayed[stream]) - done : 0;
        count = DOOR(host, CHILD_OUTPUT, sizeof piece, (int64_t)(left < sizeof piece ? left : sizeof piece));
        if (count <= 0) break;
        uint8_t *bytes = door_is_live(host) ? host->relayed[stream] + done : piece;
        door_bytes(host, bytes, (size_t)count);
        stream_printed(host, stream, bytes, (size_t)count);
    }
    arrclear(host->relayed[stream]);
}

void relay_log(Host *host) {
    if (!host->relaying) return;
    relay_pump(host);
    log_stream(host, HOST_STDOUT);
    log_stream(host, HOST_STDERR);
}

// A child that outlives the run must still be able to print.
static void hand_over_to_cat(Relay relay) {
    fcntl(relay.os, F_SETFL, 0);
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions) != 0) return;
    posix_spawn_file_actions_adddup2(&actions, relay.os, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, relay.stream, STDOUT_FILENO);
    posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO);
    posix_spawn(NULL, "/bin/cat", &actions, NULL, (char *[]){"cat", NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
}

void relay_close_all(Host *host) {
    relay_pump(host);
    relay_pump(host); // sees the end of the pipes that the first emptied
    for (ptrdiff_t i = 0; i < arrlen(host->relays); i++) {
        hand_over_to_cat(host->relays[i]);
        close(host->relays[i].os);
    }
    arrfree(host->relays);
    arrfree(host->relayed[HOST_STDOUT]);
    arrfree(host->relayed[HOST_STDERR]);
}
