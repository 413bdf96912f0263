#include "vm/host/faults.h"

#include "support/fatal.h"

#include <setjmp.h>
#include <signal.h>
#include <stddef.h>

static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT};

// A signal's handler has no other way to reach these.
static _Thread_local sigjmp_buf *volatile after_fault;
static void (*volatile other_handler)(int signal);
static struct sigaction outer_actions[NSIG];

static void on_fault(int signal) {
    if (after_fault && (signal == SIGSEGV || signal == SIGBUS)) siglongjmp(*after_fault, 1);
    if (other_handler) other_handler(signal);
    sigaction(signal, &outer_actions[signal], NULL);
    raise(signal);
}

void faults_catch(void) {
    if (other_handler) return; // a library may have put its own handlers in front since
    const struct sigaction action = {.sa_handler = on_fault, .sa_flags = SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        struct sigaction previous;
        if (sigaction(faults[i], &action, &previous) == 0 && previous.sa_handler != on_fault)
            outer_actions[faults[i]] = previous;
    }
}

void faults_unblock(void) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(faults); i++) sigaddset(&set, faults[i]);
    pthread_sigmask(SIG_UNBLOCK, &set, NULL);
}

bool faults_spare(void (*operation)(void *context), void *context) {
    sigjmp_buf landing;
    if (sigsetjmp(landing, 0) != 0) {
        after_fault = NULL;
        return false;
    }
    after_fault = &landing;
    operation(context);
    after_fault = NULL;
    return true;
}

void faults_set_handler(void (*handler)(int signal)) {
    faults_catch();
    other_handler = handler;
}
