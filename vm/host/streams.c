// Stdout and stderr. They are shared with other processes, so they cannot be made non-blocking: a timer interrupts a
// write instead. A write waits for a slow reader, whose speed must not steer the run, and gives up on one that has
// stopped. From then on the reader's timing is an input anyway, and writes give up at once.
//
// Children that inherit a stream write to a pipe, its relay. Their bytes are passed on and logged, so that a replay
// prints them too. No Java thread can wait for those bytes, nor for the VM's own, so they wait in a backlog.
#include "support/containers.h"
#include "vm/host/door.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    PIPE_CAPACITY = 1 << 16,
    LARGEST_BACKLOG = 1 << 20, // of the VM's own output
    PATIENCE_MILLIS = 2000,    // with a reader that takes nothing
    PATIENT_SLICE_MILLIS = 50,
    HURRIED_SLICE_MILLIS = 1,
};

typedef enum { PATIENT, HURRIED } Pace;

void streams_open(Host *host) {
    struct stat files[STREAM_COUNT] = {0};
    for (int32_t stream = HOST_STDOUT; stream <= HOST_STDERR; stream++) {
        int os = host->descriptors[stream].os;
        bool may_block = door_is_live(host) && fstat(os, &files[stream]) == 0 && !S_ISREG(files[stream].st_mode);
        host->outlets[stream] = (Outlet){.os = os, .may_block = may_block, .relay_in = -1, .relay_out = -1};
    }
    // A terminal is not relayed, and /dev/null has no order to keep.
    host->streams_merged = door_is_live(host) && os_same_file(&files[HOST_STDOUT], &files[HOST_STDERR]) &&
                           !S_ISCHR(files[HOST_STDOUT].st_mode);
}

// Under 2>&1 one outlet serves both streams, which keeps their bytes in order.
static Outlet *outlet_of(Host *host, int32_t stream) {
    return &host->outlets[host->streams_merged ? HOST_STDOUT : stream];
}

static void close_if_open(int *os) {
    if (*os >= 0) close(*os);
    *os = -1;
}

// ---- Writing

static bool has_room(int os, int timeout_millis) {
    return poll(&(struct pollfd){.fd = os, .events = POLLOUT}, 1, timeout_millis) > 0;
}

// One write. Returns 0 if it had to wait, or -1 and errno.
static ssize_t write_once(int os, const uint8_t *bytes, size_t size) {
    ssize_t count = write(os, bytes, size);
    if (count >= 0 || (errno != EINTR && errno != EAGAIN)) return count;
    if (errno == EAGAIN) has_room(os, -1);
    return 0;
}

// Returns 0, or -1 and errno.
static int write_all(int os, const uint8_t *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = write_once(os, bytes + done, size - done);
        if (count < 0) return -1;
        done += (size_t)count;
    }
    return 0;
}

// Setting the timer costs more than a short write. Only pipes and sockets take this one, so a failure means nothing.
static size_t write_what_fits(int os, const uint8_t *bytes, size_t size) {
    ssize_t count = pwritev2(os, &(struct iovec){(void *)bytes, size}, 1, -1, RWF_NOWAIT);
    return count > 0 ? (size_t)count : 0;
}

// Returns how many bytes are left unwritten, or -1 and errno.
static ssize_t write_until_blocked(Outlet *outlet, int os, const uint8_t *bytes, size_t size, Pace pace) {
    if (!outlet->may_block) return write_all(os, bytes, size);
    size_t fitted = write_what_fits(os, bytes, size);
    if (fitted == size) return 0;
    bytes += fitted;
    size -= fitted;
    bool hurried = pace == HURRIED || outlet->stalled || signals_are_pending();
    signals_interrupt_every(hurried ? HURRIED_SLICE_MILLIS : PATIENT_SLICE_MILLIS);
    ssize_t count;
    int32_t idle_millis = 0;
    while ((count = write_once(os, bytes, size)) >= 0) {
        bytes += count;
        size -= (size_t)count;
        idle_millis = count > 0 ? 0 : idle_millis + PATIENT_SLICE_MILLIS;
        if (size == 0 || hurried || signals_are_pending() || idle_millis > PATIENCE_MILLIS) break;
    }
    signals_interrupt_every(0);
    if (count < 0) return -1;
    if (size > 0 && pace == PATIENT) outlet->stalled = true;
    return (ssize_t)size;
}

// Returns whether the backlog is empty. If the stream has no reader, the children should find that out too.
static bool flush(Outlet *outlet, Pace pace) {
    size_t size = arrlenu(outlet->backlog);
    if (size == 0) return true;
    if (pace == HURRIED && !has_room(outlet->os, 0)) return false;
    ssize_t left = write_until_blocked(outlet, outlet->os, outlet->backlog, size, pace);
    if (left < 0) {
        close_if_open(&outlet->relay_in);
        close_if_open(&outlet->relay_out);
        left = 0;
    }
    arrdeln(outlet->backlog, 0, size - (size_t)left);
    return left == 0;
}

static void append(uint8_t **array, const uint8_t *bytes, size_t size) {
    if (size > 0) memcpy(arraddnptr(*array, size), bytes, size);
}

static void show(Host *host, int32_t stream, const uint8_t *bytes, size_t size) {
    clock_count_bytes(host, (int64_t)size);
    if (host->log.printed) host->log.printed(host->log.context, stream, bytes, size);
    if (!door_is_live(host) && !host->log.is_silent && write_all(stream, bytes, size) != 0)
        fatal("cannot print the program's output: %s", host_error_text(errno));
}

// ---- Relays

int relay_open(Host *host, const Descriptor *descriptor) {
    Outlet *outlet = outlet_of(host, descriptor->stream);
    if (outlet->abandoned) return fcntl(descriptor->os, F_DUPFD_CLOEXEC, STREAM_COUNT);
    if (outlet->relay_in < 0) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0) return -1;
        fcntl(ends[0], F_SETFL, O_NONBLOCK);
        outlet->relay_out = ends[0];
        outlet->relay_in = ends[1];
    }
    return fcntl(outlet->relay_in, F_DUPFD_CLOEXEC, STREAM_COUNT);
}

// Moves what children have written to the backlog.
static void collect(Outlet *outlet) {
    if (outlet->relay_out < 0) return;
    size_t kept = arrlenu(outlet->unlogged);
    uint8_t *bytes = arraddnptr(outlet->unlogged, PIPE_CAPACITY);
    ssize_t count = read(outlet->relay_out, bytes, PIPE_CAPACITY);
    if (count == 0) close_if_open(&outlet->relay_out);
    size_t size = count > 0 ? (size_t)count : 0;
    append(&outlet->backlog, bytes, size);
    arrsetlen(outlet->unlogged, kept + size);
}

// A child has to wait while the reader does not keep up, and while a Java thread is waiting for its turn.
static bool wants_more(const Outlet *outlet) { return arrlen(outlet->backlog) == 0 && !outlet->writer_waits; }

void streams_pump(Host *host) {
    for (int32_t stream = HOST_STDOUT; stream <= HOST_STDERR; stream++) {
        Outlet *outlet = &host->outlets[stream];
        if (wants_more(outlet)) collect(outlet);
        if (flush(outlet, HURRIED) && outlet->abandoned && outlet->relay_out < 0) close_if_open(&outlet->os);
    }
}

struct pollfd stream_awaits(const Host *host, int32_t stream) {
    const Outlet *outlet = &host->outlets[stream];
    if (arrlen(outlet->backlog) > 0) return (struct pollfd){.fd = outlet->os, .events = POLLOUT};
    return (struct pollfd){.fd = wants_more(outlet) ? outlet->relay_out : -1, .events = POLLIN};
}

static void log_relayed(Host *host, int32_t stream) {
    Outlet *outlet = &host->outlets[stream];
    uint8_t piece[BUFSIZ];
    size_t done = 0;
    for (int64_t count = sizeof piece; count == sizeof piece; done += sizeof piece) {
        size_t left = door_is_live(host) ? arrlenu(outlet->unlogged) - done : 0;
        count = DOOR(host, CHILD_OUTPUT, sizeof piece, (int64_t)(left < sizeof piece ? left : sizeof piece));
        if (count <= 0) break;
        uint8_t *bytes = door_is_live(host) ? outlet->unlogged + done : piece;
        door_bytes(host, bytes, (size_t)count);
        show(host, stream, bytes, (size_t)count);
    }
    arrclear(outlet->unlogged);
}

void relay_log(Host *host) {
    streams_pump(host);
    if (!host->relaying) return;
    log_relayed(host, HOST_STDOUT);
    log_relayed(host, HOST_STDERR);
}

// Java goes on writing to the real stdout, under another number.
void relay_own_stdout(Host *host) {
    host->relaying = true;
    const Descriptor *standard = &host->descriptors[HOST_STDOUT];
    if (!door_is_live(host) || standard->os != STDOUT_FILENO || isatty(STDOUT_FILENO)) return;
    int relay = relay_open(host, standard), real = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STREAM_COUNT);
    host->relays_own_stdout = relay >= 0 && real >= 0 && dup2(relay, STDOUT_FILENO) >= 0;
    close_if_open(&relay);
    if (host->relays_own_stdout) {
        host->descriptors[HOST_STDOUT].os = host->outlets[HOST_STDOUT].os = real;
    } else {
        close_if_open(&real);
    }
}

// The pipe is emptied first, since nothing reads it while this thread writes.
void relay_flush_own_stdout(Host *host) {
    if (host->relays_own_stdout && ftrylockfile(stdout) == 0) {
        relay_collect(host);
        if (__fpending(stdout) <= PIPE_CAPACITY) fflush(stdout);
        funlockfile(stdout);
        relay_collect(host);
    }
    relay_log(host);
}

void relay_collect(Host *host) {
    collect(&host->outlets[HOST_STDOUT]);
    collect(&host->outlets[HOST_STDERR]);
}

// ---- The program's and the VM's writes. The log holds how many bytes were left unwritten.

static ssize_t write_after_backlog(Outlet *outlet, int os, const uint8_t *bytes, size_t size) {
    ssize_t left = flush(outlet, PATIENT) ? write_until_blocked(outlet, os, bytes, size, PATIENT) : (ssize_t)size;
    outlet->writer_waits = left > 0;
    return left;
}

int64_t stream_write(Host *host, const Descriptor *descriptor, const uint8_t *bytes, size_t size) {
    Outlet *outlet = outlet_of(host, descriptor->stream);
    if (!outlet->writer_waits && !wants_more(outlet)) collect(outlet); // what children wrote earlier comes first
    relay_log(host);
    int64_t left = DOOR(host, WRITE, size, write_after_backlog(outlet, descriptor->os, bytes, size));
    if (left < 0) return left;
    if (left > 0) clock_meet_process(host);
    if (left > 0 && (size_t)left == size) return -EAGAIN;
    show(host, descriptor->stream, bytes, size - (size_t)left);
    return (int64_t)size - left;
}

static int write_or_keep(Outlet *outlet, const uint8_t *bytes, size_t size) {
    ssize_t left =
        flush(outlet, PATIENT) ? write_until_blocked(outlet, outlet->os, bytes, size, PATIENT) : (ssize_t)size;
    if (left <= 0) return (int)left;
    append(&outlet->backlog, bytes + size - left, (size_t)left);
    while (arrlen(outlet->backlog) > LARGEST_BACKLOG && !signals_asked_to_end()) {
        has_room(outlet->os, PATIENT_SLICE_MILLIS);
        flush(outlet, HURRIED);
    }
    return 0;
}

void stream_print(Host *host, int32_t stream, const uint8_t *bytes, size_t size) {
    relay_log(host);
    if (DOOR_STATUS(host, WRITE, write_or_keep(outlet_of(host, stream), bytes, size)) == 0)
        show(host, stream, bytes, size);
}

void stream_release(Host *host, const Descriptor *descriptor) {
    if (!descriptor->stream || !door_is_live(host)) return;
    Outlet *outlet = outlet_of(host, descriptor->stream);
    outlet->writer_waits = false;
    if (outlet->abandoned || outlet->os != descriptor->os) return;
    if (host->streams_merged) {
        outlet->os = STDERR_FILENO; // which is never closed
        return;
    }
    if (outlet == &host->outlets[HOST_STDOUT] && host->relays_own_stdout) {
        int null = open("/dev/null", O_WRONLY | O_CLOEXEC);
        host->relays_own_stdout = dup2(null, STDOUT_FILENO) < 0;
        close_if_open(&null);
    }
    outlet->abandoned = true;
    outlet->os = fcntl(outlet->os, F_DUPFD_CLOEXEC, STREAM_COUNT);
    close_if_open(&outlet->relay_in);
    streams_pump(host);
}

// ---- The end of the run

// Delivers the backlog, and then what children that outlive the run still print.
static void hand_over_to_cat(const Outlet *outlet) {
    enum { BACKLOG_DESCRIPTOR = 3 };
    int backlog = memfd_create("backlog", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    if (backlog >= 0 && write_all(backlog, outlet->backlog, arrlenu(outlet->backlog)) == 0 &&
        posix_spawn_file_actions_init(&actions) == 0) {
        bool relays = outlet->relay_out >= 0;
        if (relays) fcntl(outlet->relay_out, F_SETFL, 0);
        if (relays) posix_spawn_file_actions_adddup2(&actions, outlet->relay_out, STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, outlet->os, STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, backlog, BACKLOG_DESCRIPTOR);
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
        posix_spawn_file_actions_addclosefrom_np(&actions, BACKLOG_DESCRIPTOR + 1);
        char *arguments[] = {"cat", "/dev/fd/3", relays ? "-" : NULL, NULL};
        posix_spawn(NULL, "/bin/cat", &actions, NULL, arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    close_if_open(&backlog);
}

static void close_outlet(Outlet *outlet) {
    close_if_open(&outlet->relay_in);
    collect(outlet);
    collect(outlet); // sees the end of a pipe that the first emptied
    outlet->stalled = signals_asked_to_end();
    if (!flush(outlet, PATIENT) || outlet->relay_out >= 0) hand_over_to_cat(outlet);
    close_if_open(&outlet->relay_out);
    if (outlet->abandoned) close_if_open(&outlet->os);
    arrfree(outlet->backlog);
    arrfree(outlet->unlogged);
}

void streams_close(Host *host) {
    if (!door_is_live(host)) return;
    if (host->relays_own_stdout) dup2(host->outlets[HOST_STDOUT].os, STDOUT_FILENO);
    close_outlet(&host->outlets[HOST_STDOUT]);
    close_outlet(&host->outlets[HOST_STDERR]);
    // Tenure's own last lines must not hold up an end that a signal has asked for.
    if (!signals_asked_to_end() || has_room(STDERR_FILENO, 0)) return;
    int null = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (null >= 0) dup2(null, STDERR_FILENO);
    close_if_open(&null);
}
