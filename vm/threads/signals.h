// Delivering signals to jdk.internal.misc.Signal, on the thread "Signal Dispatcher". SIGQUIT prints a thread dump.
#pragma once

#include "vm/model/vm.h"

// Starts that thread. May leave an exception pending. May collect.
// The dispatcher calls `at_attach` when another process has connected to the attach socket.
void signals_start_dispatcher(Thread *t, void (*at_attach)(Thread *t));
// Takes and returns a HostSignalAction, or returns -1 if the signal cannot be handled.
int32_t signals_set_action(Vm *vm, int32_t signal, int32_t action);
void signals_raise(Vm *vm, int32_t signal);

// Whether the program has a shutdown hook or a signal handler of its own.
bool signals_program_may_await(const Vm *vm);
