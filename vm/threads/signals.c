#include "vm/threads/signals.h"

#include "vm/host/attach.h"
#include "vm/options/options.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/threads/contention.h"
#include "vm/threads/java_thread.h"
#include "vm/threads/state.h"
#include "vm/threads/thread_dump.h"

#include <signal.h>

static bool ends_the_vm(int32_t signal) { return signal == SIGHUP || signal == SIGINT || signal == SIGTERM; }

static void dispatch_signals(Thread *t) {
    for (;;) {
        int32_t signal = scheduler_await_signal(t);
        if (ends_the_vm(signal)) contention_note_stall(t->vm, STALL_SIGNAL, NULL);
        if (signal == HOST_SIGNAL_C_THREAD) {
            t->vm->scheduler->upcalls->admit_c_threads(t);
        } else if (signal == SIGQUIT) {
            thread_dump_all(t->vm, stderr);
        } else if (signal == HOST_ATTACH_SIGNAL) {
            t->vm->java_threads->at_attach(t);
        } else {
            CALL_JDK(t, Signal_dispatch, pass_int(signal));
        }
        if (thread_has_exception(t)) {
            OWNED_TEXT name = class_java_name(object_class(t->vm, exception_take(t)));
            fprintf(stderr, "tenure: signal %d could not be handled: %s\n", signal, name);
        }
    }
}

void signals_start_dispatcher(Thread *t, void (*at_attach)(Thread *t)) {
    t->vm->java_threads->at_attach = at_attach;
    java_thread_start_service(t, "Signal Dispatcher", dispatch_signals);
    if (!t->vm->options->reduce_signal_use) host_signal_set(t->vm->host, SIGQUIT, HOST_SIGNAL_CATCH);
}

int32_t signals_set_action(Vm *vm, int32_t signal, int32_t action) {
    if (signal == SIGQUIT || (ends_the_vm(signal) && vm->options->reduce_signal_use)) return -1;
    if (action < HOST_SIGNAL_DEFAULT || action > HOST_SIGNAL_CATCH) return -1;
    int32_t previous = host_signal_set(vm->host, signal, (HostSignalAction)action);
    if (previous < 0) return -1;
    if (action == HOST_SIGNAL_CATCH && vm->phase >= PHASE_PROGRAM) vm->java_threads->program_catches_signals = true;
    return previous;
}

void signals_raise(Vm *vm, int32_t signal) {
    host_signal_raise(vm->host, signal);
    outside_poll(vm, 0); // before time can jump past whoever waits for the handler
}

// The JDK's own hooks, such as the one that closes log handlers, are subclasses of Thread.
static bool is_program_hook(const Vm *vm, const Object *hook) {
    const Class *cls = object_class(vm, hook);
    return cls == vm->jdk.classes[CLASS_Thread] || !cls->loader->is_privileged;
}

bool signals_program_may_await(const Vm *vm) {
    const Class *registry = vm->jdk.classes[CLASS_ApplicationShutdownHooks];
    const Object *hooks = registry ? JDK_REF(vm, registry->mirror, ApplicationShutdownHooks_hooks) : NULL;
    const Object *table = hooks ? JDK_REF(vm, hooks, IdentityHashMap_table) : NULL;
    for (int32_t i = 0; table && i < array_length(vm, table); i += 2) {
        const Object *hook = array_load_ref(vm, table, i);
        if (hook && is_program_hook(vm, hook)) return true;
    }
    return vm->java_threads->program_catches_signals;
}
