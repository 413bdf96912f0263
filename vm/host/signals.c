// A handler only notes its signal and wakes host_poll, so a signal enters the run at a logged poll.
#include "vm/host/door.h"
#include "vm/host/poll.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/eventfd.h>
#include <time.h>
#include <unistd.h>

enum { LAST_SIGNAL = 64, INTERRUPTING_SIGNAL = LAST_SIGNAL - 2 }; // as in the JDK, so others keep clear of it

// Dispositions belong to the process, and so does this.
static struct {
    _Atomic uint64_t wanted, pending, ever_caught;
    _Atomic int wakeup;
    timer_t interrupter;
    uint64_t interrupters_made;
    uint64_t changed;
    struct sigaction original[LAST_SIGNAL + 1];
} signals;

static uint64_t bit(int signal) { return UINT64_C(1) << (signal - 1); }

static void note_signal(int signal) {
    int saved_errno = errno;
    signals.pending |= signals.wanted & bit(signal);
    signals.ever_caught |= signals.wanted & bit(signal);
    eventfd_write(signals.wakeup, 1);
    errno = saved_errno;
}

static void only_interrupt(int signal) { (void)signal; }

// The mask is inherited, and a parent may have left anything in it.
static void unblock(int signal) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, signal);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

static int install(int signal, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_NOCLDSTOP | SA_ONSTACK};
    if (handler != only_interrupt) action.sa_flags |= SA_RESTART;
    if (sigaction(signal, &action, signals.changed & bit(signal) ? NULL : &signals.original[signal]) != 0) return -1;
    signals.changed |= bit(signal);
    unblock(signal);
    return 0;
}

static bool is_fault(int signal) {
    return signal == SIGSEGV || signal == SIGBUS || signal == SIGFPE || signal == SIGILL;
}

// The VM moves between OS threads once a library is loaded, and a timer is aimed at one.
static _Thread_local uint64_t own_interrupter;

static void open_interrupter(void) {
    install(INTERRUPTING_SIGNAL, only_interrupt);
    own_interrupter = ++signals.interrupters_made;
    struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = INTERRUPTING_SIGNAL};
    event._sigev_un._tid = gettid();
    if (timer_create(CLOCK_MONOTONIC, &event, &signals.interrupter) != 0)
        fatal("cannot create a timer: %s", host_error_text(errno));
}

// It repeats, since a signal that comes just before the system call interrupts nothing.
void signals_interrupt_every(int32_t millis) {
    int saved_errno = errno;
    if (own_interrupter != signals.interrupters_made) {
        timer_delete(signals.interrupter);
        open_interrupter();
    }
    struct timespec period = {millis / 1000, (millis % 1000) * 1000000L};
    timer_settime(signals.interrupter, 0, &(struct itimerspec){period, period}, NULL);
    errno = saved_errno;
}

// These never take their default action: a write fails instead, and a child's end wakes the poll. They get a handler
// because SIG_IGN would pass to child processes.
static bool is_always_handled(int signal) { return signal == SIGPIPE || signal == SIGXFSZ || signal == SIGCHLD; }

static void open_wakeup(void) {
    signals.wakeup = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (signals.wakeup < 0) fatal("cannot create an event descriptor: %s", host_error_text(errno));
}

void signals_reopen_after_fork(void) {
    close(signals.wakeup);
    open_wakeup();
    open_interrupter();
}

void signals_open(void) {
    open_wakeup();
    for (int signal = 1; signal <= LAST_SIGNAL; signal++) {
        if (is_always_handled(signal)) install(signal, note_signal);
        if (is_fault(signal)) unblock(signal);
    }
    open_interrupter();
}

void signals_close(void) {
    timer_delete(signals.interrupter);
    for (int signal = 1; signal <= LAST_SIGNAL; signal++)
        if (signals.changed & bit(signal)) sigaction(signal, &signals.original[signal], NULL);
    signals.changed = 0;
    signals.wanted = 0;
    signals.pending = 0;
    signals.ever_caught = 0;
    close(atomic_exchange(&signals.wakeup, -1));
}

int signals_wakeup_descriptor(void) { return signals.wakeup; }

void signals_clear_wakeup(void) {
    eventfd_t count;
    eventfd_read(signals.wakeup, &count);
}

void signals_wake_poll(void) {
    const int wakeup = signals.wakeup;
    if (wakeup >= 0) eventfd_write(wakeup, 1);
}

void signals_note_c_thread(void) {
    _Static_assert((int)HOST_SIGNAL_C_THREAD == INTERRUPTING_SIGNAL, "no real signal must be taken for it");
    signals.pending |= bit(HOST_SIGNAL_C_THREAD);
    signals_wake_poll();
}

uint64_t signals_take(void) { return signals.pending ? atomic_exchange(&signals.pending, 0) : 0; }

bool signals_are_pending(void) { return signals.pending != 0; }

bool signals_asked_to_end(void) { return signals.ever_caught & (bit(SIGHUP) | bit(SIGINT) | bit(SIGTERM)); }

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

void signals_catch(int signal) { set_action(signal, HOST_SIGNAL_CATCH); }

int32_t host_signal_set(Host *host, int32_t signal, HostSignalAction action) {
    if (signal < 1 || signal > LAST_SIGNAL || is_fault(signal) || signal == INTERRUPTING_SIGNAL) return -EINVAL;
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
