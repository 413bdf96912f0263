// A fuzzer replays this from any bytes, so it trusts an answer only as far as the host's headers promise.
#include "tests/vm/host/tape.h"

#include "vm/host/descriptors.h"
#include "vm/host/events.h"
#include "vm/host/files.h"
#include "vm/host/mappings.h"
#include "vm/host/native_memory.h"
#include "vm/host/network.h"
#include "vm/host/platform.h"
#include "vm/host/poll.h"
#include "vm/host/processes.h"
#include "vm/host/zip_streams.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <zlib.h>

#define NOTE_NUMBER(call) script_note(seen, "%s = %jd", #call, (intmax_t)(call))

static void note_text(char **seen, const char *label, char *text) {
    script_note(seen, "%s: %s", label, text ? text : "none");
    free(text);
}

static void note_read(Host *host, char **seen, const char *label, int32_t fd) {
    uint8_t bytes[32];
    int64_t count = host_read(host, fd, bytes, sizeof bytes, HOST_AT_POSITION);
    script_note(seen, "%s: %.*s", label, count > 0 ? (int)count : 0, (char *)bytes);
}

static void await(Host *host, char **seen, HostWait wait) {
    HostPollResult result = host_poll(host, &wait, 1, HOST_FOREVER);
    script_note(seen, "waited %jd ns for %d", (intmax_t)result.idle_nanos, wait.ready);
}

static void tour_files(Host *host, char **seen) {
    int32_t fd = host_file_open(host, AT_FDCWD, "file", O_RDWR | O_CREAT, 0600);
    NOTE_NUMBER(host_write(host, fd, (const uint8_t *)"written", 7, 0));
    note_read(host, seen, "file", fd);
    HostStat stat = {0};
    NOTE_NUMBER(host_stat(host, fd, NULL, 0, &stat));
    NOTE_NUMBER(stat.modified.nanos);
    int64_t address = host_map(host, fd, HOST_MAP_SHARED, 0, 7);
    uint8_t *mapped = native_memory_at(host_native_memory(host), (uint64_t)address, 7, NATIVE_UPDATE);
    if (mapped) {
        mapped[0] -= 'a' - 'A';
        native_memory_store(host_native_memory(host), (uint64_t)address, 1);
    }
    uint8_t *whole;
    host_read_file(host, "file", &whole);
    note_text(seen, "after mapping", (char *)whole);

    char *text;
    NOTE_NUMBER(host_symlink(host, "file", "link"));
    host_real_path(host, "link", &text);
    note_text(seen, "real path", text);
    int32_t folder = host_file_open(host, AT_FDCWD, ".", O_RDONLY | O_DIRECTORY, 0);
    while (host_directory_next(host, folder, &text) == 0) note_text(seen, "entry", text);
    NOTE_NUMBER(host_close_descriptor(host, folder));
}

static void tour_sockets(Host *host, char **seen) {
    HostAddress address = {.size = sizeof address.v4, .v4 = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {0}}}, peer;
    int32_t server = host_socket(host, AF_INET, SOCK_STREAM), client = host_socket(host, AF_INET, SOCK_STREAM);
    NOTE_NUMBER(host_bind(host, server, &address));
    NOTE_NUMBER(host_listen(host, server, 1));
    NOTE_NUMBER(host_socket_address(host, server, HOST_THIS_END, &address));
    NOTE_NUMBER(host_connect(host, client, &address));
    int32_t epoll = host_epoll_open(host);
    NOTE_NUMBER(host_epoll_control(host, epoll, EPOLL_CTL_ADD, server, EPOLLIN));
    await(host, seen, (HostWait){.id = epoll, .events = POLLIN});
    HostEpollEvent events[2] = {0};
    NOTE_NUMBER(host_epoll_take(host, epoll, events, 2));
    NOTE_NUMBER(events[0].fd == server);
    int32_t accepted = host_accept(host, server, &peer);
    NOTE_NUMBER(peer.v4.sin_port);
    NOTE_NUMBER(host_send(host, client, (const uint8_t *)"sent", 4, 0, NULL));
    await(host, seen, (HostWait){.id = accepted, .events = POLLIN});
    note_read(host, seen, "socket", accepted);

    HostInterface *interfaces;
    for (int32_t i = host_interfaces(host, &interfaces); i > 0; i--) script_note(seen, "%s", interfaces[i - 1].name);
    free(interfaces);
}

static void tour_processes(Host *host, char **seen) {
    HostSpawn spawn = {.arguments = (char *[]){"sh", "-c", "printf spoken; exit 3", NULL},
                       .streams = {HOST_NEW_PIPE, HOST_NEW_PIPE, HOST_NEW_PIPE}};
    int32_t child = host_spawn(host, &spawn);
    await(host, seen, (HostWait){.kind = HOST_WAIT_CHILD, .id = child});
    HostProcess process = {0};
    NOTE_NUMBER(host_process_stat(host, child, &process));
    NOTE_NUMBER(process.parent == host_process_id(host));
    script_note(seen, "child: %d", host_child_status(host, child, true));
    note_read(host, seen, "pipe", spawn.streams[HOST_STDOUT]);

    NOTE_NUMBER(host_signal_set(host, SIGUSR2, HOST_SIGNAL_CATCH));
    host_signal_raise(host, SIGUSR2);
    script_note(seen, "signal: %d", host_poll(host, NULL, 0, 0).signals == 1U << (SIGUSR2 - 1));
    note_text(seen, "PATH", host_environment_value(host, "PATH"));
}

static void tour_zip(Host *host, char **seen) {
    uint8_t packed[64], unpacked[16];
    ZipStep step = {
        .input = (const uint8_t *)"squeezed", .input_size = 8, .output = packed, .output_size = sizeof packed};
    host_deflate(host, host_zip_stream(host, host_deflater_open(host, 6, 0, false)), Z_FINISH, &step);
    step = (ZipStep){.input = packed, .input_size = step.produced, .output = unpacked, .output_size = sizeof unpacked};
    host_inflate(host_zip_stream(host, host_inflater_open(host, false)), &step);
    script_note(seen, "zip: %.*s", (int)step.produced, (char *)unpacked);
}

void tour(Host *host, char **seen) {
    HostClassFile file;
    if (host_image_class(host, "java/lang/Runnable", &file) && file.size > 0)
        script_note(seen, "class: %s %x, ends in %x", file.module, file.bytes[0], file.bytes[file.size - 1]);
    tour_files(host, seen);
    tour_sockets(host, seen);
    tour_processes(host, seen);
    tour_zip(host, seen);
}
