#include "vm/host/poll.h"

#include "support/containers.h"
#include "vm/host/door.h"

#include <sys/wait.h>
#include <time.h>

enum { NANOS_PER_SECOND = 1000000000 };

// What the log holds about a poll at which something happened. A ReadyWait follows for each wait that is over.
typedef struct {
    int64_t idle_nanos, signals, ready_count;
} Happening;

typedef struct {
    int64_t skipped; // waits since the previous one that is over
    int64_t ready;
} ReadyWait;

static bool has_ended(pid_t child) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

static bool is_over(const Host *host, const HostWait *wait) {
    switch (wait->kind) {
    case HOST_WAIT_CHILD: return has_ended(wait->id);
    case HOST_WAIT_C_THREAD: return c_thread_has_event(host, wait->id);
    default: return !descriptor_find(host, wait->id);
    }
}

// Marks the waits that are over for a reason that poll(2) would not report.
static bool mark_ended(const Host *host, HostWait *waits, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        bool ended = is_over(host, &waits[i]);
        waits[i].ready = ended ? POLLNVAL : 0;
        any |= ended;
    }
    return any;
}

// Each descriptor is in the set once, however many wait for it: the OS refuses a set larger than RLIMIT_NOFILE.
static void add_to_set(struct pollfd **set, Descriptor *descriptor, uint16_t events) {
    if (descriptor->poll_slot >= arrlenu(*set) || (*set)[descriptor->poll_slot].fd != descriptor->os) {
        descriptor->poll_slot = arrlenu(*set);
        arrput(*set, ((struct pollfd){.fd = descriptor->os}));
    }
    struct pollfd *entry = &(*set)[descriptor->poll_slot];
    entry->events = (short)(entry->events | events);
}

static Descriptor *awaited_descriptor(const Host *host, const HostWait *wait) {
    return wait->kind == HOST_WAIT_DESCRIPTOR ? descriptor_find(host, wait->id) : NULL;
}

// One system call. It also ends for a signal, or when output can be passed on.
static bool poll_once(Host *host, HostWait *waits, size_t count, int64_t timeout) {
    struct pollfd *set = NULL;
    arrput(set, ((struct pollfd){.fd = signals_wakeup_descriptor(), .events = POLLIN}));
    for (size_t i = 0; i < count; i++) {
        Descriptor *descriptor = awaited_descriptor(host, &waits[i]);
        if (descriptor) add_to_set(&set, descriptor, waits[i].events);
    }
    for (int32_t stream = HOST_STDOUT; stream <= HOST_STDERR; stream++) {
        struct pollfd entry = stream_awaits(host, stream);
        if (entry.fd >= 0) arrput(set, entry);
    }

    struct timespec limit = {timeout / NANOS_PER_SECOND, timeout % NANOS_PER_SECOND};
    if (ppoll(set, arrlenu(set), timeout < 0 ? NULL : &limit, NULL) < 0 && errno != EINTR)
        fatal("cannot wait for input: %s", host_error_text(errno));
    if (set[0].revents) signals_clear_wakeup();
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        const Descriptor *descriptor = awaited_descriptor(host, &waits[i]);
        uint16_t wanted = waits[i].events | POLLERR | POLLHUP | POLLNVAL;
        if (descriptor) waits[i].ready |= (uint16_t)set[descriptor->poll_slot].revents & wanted;
        any |= waits[i].ready != 0;
    }
    arrfree(set);
    streams_pump(host);
    return any;
}

// Returns whether anything happened before the timeout.
static bool poll_now(Host *host, HostWait *waits, size_t count, int64_t timeout, Happening *happening) {
    if (count == 0 && timeout == 0) return (happening->signals = (int64_t)attach_take_signals(host)) != 0;
    int64_t start = os_nanos(CLOCK_MONOTONIC);
    for (;;) {
        happening->signals = (int64_t)attach_take_signals(host);
        bool over = mark_ended(host, waits, count) || happening->signals;
        int64_t remaining = timeout < 0 ? HOST_FOREVER : timeout - happening->idle_nanos;
        over |= poll_once(host, waits, count, over ? 0 : remaining);
        happening->idle_nanos = os_nanos(CLOCK_MONOTONIC) - start;
        bool timed_out = timeout >= 0 && happening->idle_nanos >= timeout;
        if (timed_out) happening->idle_nanos = timeout;
        if (over || timed_out) return over;
    }
}

static HostPollResult log_happening(Host *host, HostWait *waits, size_t count, int64_t timeout, Happening happening) {
    for (size_t i = 0; i < count; i++) happening.ready_count += waits[i].ready != 0;
    door_numbers(host, &happening, sizeof happening);
    door_require(host, happening.idle_nanos >= 0 && (timeout < 0 || happening.idle_nanos <= timeout));
    door_require(host, happening.ready_count > 0 || (happening.ready_count == 0 && happening.signals != 0));
    size_t next = 0;
    for (int64_t i = 0; i < happening.ready_count; i++) {
        ReadyWait entry = {0};
        while (door_is_live(host) && !(entry.ready = waits[next + (size_t)entry.skipped].ready)) entry.skipped++;
        door_numbers(host, &entry, sizeof entry);
        door_require(host, (uint64_t)entry.skipped < count - next && (uint16_t)entry.ready != 0);
        next += (size_t)entry.skipped;
        waits[next++].ready = (uint16_t)entry.ready;
    }
    return (HostPollResult){happening.idle_nanos, (int32_t)happening.ready_count, (uint64_t)happening.signals};
}

HostPollResult host_poll(Host *host, HostWait *waits, size_t count, int64_t timeout_nanos) {
    paged_files_at_poll(host, timeout_nanos != 0);
    mappings_trim(host);
    for (size_t i = 0; i < count; i++) waits[i].ready = 0;
    Happening happening = {0};
    HostPollResult result = {.idle_nanos = timeout_nanos};
    if (DOOR(host, POLL, 1, poll_now(host, waits, count, timeout_nanos, &happening)) > 0) {
        result = log_happening(host, waits, count, timeout_nanos, happening);
        paged_files_at_poll(host, true);
        if (result.signals) clock_meet_process(host);
    }
    door_require(host, result.idle_nanos >= 0);
    relay_log(host);
    return result;
}
