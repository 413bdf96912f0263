// A library that crashes or calls `exit` ends the run through the VM, so that the trace is complete.
#include "vm/host/faults.h"
#include "vm/host/foreign/state.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    FRAMES_SEARCHED = 64,
    GRACE_SECONDS = 30, // the thread that crashed may hold a lock that the VM needs
    EXIT_ABORTED = 128 + SIGABRT,
};

// Handlers of signals and of `exit` have no other way to reach it.
static struct {
    pid_t process; // a child that a library forks is none of the VM's business
    _Atomic pid_t finishing_thread;
    _Atomic bool has_crashed;
    _Atomic(CThread *) exiting;
    CThread unattached; // for a crash, which must not allocate
} endings;

bool endings_vm_has_finished(void) { return endings.finishing_thread != 0; }

static bool lie_together(const Dl_info *place, const void *function) {
    Dl_info other;
    return dladdr(function, &other) && other.dli_fbase == place->dli_fbase;
}

// The innermost library on the stack that is not Tenure or its plumbing.
static void find_culprit(void *path) {
    void *frames[FRAMES_SEARCHED];
    const int count = backtrace(frames, FRAMES_SEARCHED);
    for (int i = 0; i < count; i++) {
        Dl_info place;
        if (!dladdr(frames[i], &place) || lie_together(&place, find_culprit) || lie_together(&place, backtrace) ||
            lie_together(&place, ffi_call))
            continue;
        *(const char **)path = place.dli_fname;
        return;
    }
}

// Returns false if the calling thread is not in a library.
static bool describe(CEvent *event) {
    const CThread *self = c_thread_self();
    if (getpid() != endings.process || (self && !self->is_in_c)) return false;
    const char *path = NULL;
    faults_spare(find_culprit, &path);
    event->words[1] = (uintptr_t)path;
    return self || path;
}

static _Noreturn void wait_for_good(void) {
    for (;;) pause();
}

static void give_up(int signal) {
    (void)signal;
    static const char message[] = "tenure: a native library has crashed, and left the run no way to end in order\n";
    const ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    _exit(EXIT_ABORTED);
}

static void on_fault(int signal) {
    CEvent event = {.kind = C_CRASH, .words = {(uint64_t)signal}};
    if (endings_vm_has_finished() && gettid() == endings.finishing_thread) return;
    if (!describe(&event)) return;
    if (endings_vm_has_finished() || atomic_exchange(&endings.has_crashed, true)) wait_for_good();
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = give_up}, NULL);
    alarm(GRACE_SECONDS);
    CThread *self = c_thread_self();
    (self ? self : &endings.unattached)->event = event;
    if (self) {
        baton_post(self);
    } else {
        baton_announce(&endings.unattached);
    }
    wait_for_good();
}

static void on_library_exit(int status, void *unused) {
    (void)unused;
    CEvent event = {.kind = C_EXIT, .words = {(uint64_t)status}};
    if (!endings_vm_has_finished() && describe(&event)) c_side_end_run(event);
}

void endings_watch(void) {
    endings.process = getpid();
    void *frame;
    backtrace(&frame, 1); // its first call loads the unwinder
    faults_set_handler(on_fault);
    on_exit(on_library_exit, NULL);
}

// The libraries' own clean-up would only crash again.
static void leave_at_once(int status, void *unused) {
    (void)unused;
    _exit(status);
}

void endings_note_exit(CThread *thread) { endings.exiting = thread; }

void endings_finish(void) {
    baton_move_to(endings.exiting); // the C library lets no second thread into `exit`
    endings.finishing_thread = gettid();
    if (endings.has_crashed) on_exit(leave_at_once, NULL);
}
