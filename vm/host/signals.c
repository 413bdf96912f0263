// A handler only notes its signal and wakes host_poll, so a signal enters the run at a logged poll.
#include "vm/host/door.h"
#include "vm/host/poll.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { LAST_SIGNAL = 64 };

// Dispositions belong to the process, and so does this.
static struct {
    _Atomic uint64_t wanted, pending;
    int wakeup;
    uint64_t changed;
    struct sigaction original[LAST_SIGNAL + 1];
} signals;

static uint64_t bit(int signal) { return UINT64_C(1) << (signal - 1); }

static void note_signal(int signal) {
    int saved_errno = errno;
    signals.pending |= signals.wanted & bit(signal);
    eventfd_write(signals.wakeup, 1);
    errno = saved_errno;
}

static int install(int signal, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | SA_NOCLDSTOP | SA_ONSTACK};
    if (sigaction(signal, &action, signals.changed & bit(signal) ? NULL : &signals.original[signal]) != 0) return -1;
    signals.changed |= bit(signal);
    return 0;
}

// These never take their default action: a write fails instead, and a child's end wakes the poll. They get a handler
// because SIG_IGN would pass to child processes.
static bool is_always_handled(int signal) { return signal == SIGPIPE || signal == SIGXFSZ || signal == SIGCHLD; }

void signals_open(void) {
    signals.wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (signals.wakeup < 0) fatal("cannot create an event descriptor: %s", host_error_text(errno));
    for (int signal = 1; signal <= LAST_SIGNAL; signal++)
        if (is_always_handled(signal)) install(signal, note_signal);
}

void signals_close(void) {
    for (int signal = 1; signal <= LAST_SIGNAL; signal++)
        if (signals.changed & bit(signal)) sigaction(signal, &signals.original[signal], NULL);
    signals.changed = 0;
    signals.wanted = 0;
    signals.pending = 0;
    close(signals.wakeup);
}

int signals_wakeup_descriptor(void) { return signals.wakeup; }

void signals_clear_wakeup(void) {
    eventfd_t count;
    eventfd_read(signals.wakeup, &count);
}

uint64_t signals_take(void) { return signals.pending ? atomic_exchange(&signals.pending, 0) : 0; }

static int set_action(int signal, HostSignalAction action) {
    struct sigaction current;
    if (sigaction(signal, NULL, &current) != 0) return -1;
    bool ignored = current.sa_handler == SIG_IGN;
    if (ignored && (signal == SIGHUP || signal == SIGINT || signal == SIGTERM)) return HOST_SIGNAL_IGNORE;
    bool caught = signals.wanted & bit(signal);

    void (*handler)(int) = action == HOST_SIGNAL_IGNORE ? SIG_IGN : SIG_DFL;
    if (action == HOST_SIGNAL_CATCH || is_always_handled(signal)) handler = note_signal;
    signals.wanted = action == HOST_SIGNAL_CATCH ? signals.wanted | bit(signal) : signals.wanted & ~bit(signal);
    if (install(signal, handler) != 0) return -1;
    if (caught) return HOST_SIGNAL_CATCH;
    return ignored ? HOST_SIGNAL_IGNORE : HOST_SIGNAL_DEFAULT;
}

int32_t host_signal_set(Host *host, int32_t signal, HostSignalAction action) {
    bool is_fault = signal == SIGSEGV || signal == SIGBUS || signal == SIGFPE || signal == SIGILL;
    if (signal < 1 || signal > LAST_SIGNAL || is_fault) return -EINVAL;
    return (int32_t)DOOR(host, SIGNAL_SET, HOST_SIGNAL_CATCH, set_action(signal, action));
}

void host_signal_raise(Host *host, int32_t signal) { (void)DOOR_STATUS(host, SIGNAL_RAISE, raise(signal) ? -1 : 0); }

int32_t host_signal_number(const char *name) {
    if (strcmp(name, "IO") == 0) return SIGIO; // the C library calls it POLL
    for (int signal = 1; signal <= SIGSYS; signal++) {
        const char *known = sigabbrev_np(signal);
        if (known && strcmp(name, known) == 0) return signal;
    }
    return -1;
}
