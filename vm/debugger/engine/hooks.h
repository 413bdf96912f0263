// What the VM tells the debugger, besides what its probes do. Call all but the first only if vm->debugger is set.
// Each may stop for the user, and may return in a fork of this process.
#pragma once

#include "vm/model/vm.h"

// Sets vm->debugger and its probes, if vm->options ask for it.
void debugger_create(Vm *vm);
// All parts of the VM are there, and nothing has run.
void debugger_at_boot(Vm *vm);
void debugger_at_launch(Thread *t);
void debugger_at_checkpoint(Thread *t);
_Noreturn void debugger_at_exit(Thread *t, int status);
// The program prints this on stream 1 or 2.
void debugger_print(struct Debugger *d, int32_t stream, const uint8_t *bytes, size_t size);
