// The last few thread switches, preemptions before others, kept to show how a failing run of `explore` came about.
#pragma once

#include "schemas/words.h"
#include "vm/model/vm.h"

#include <stdio.h>

typedef struct SwitchLog SwitchLog;

SwitchLog *switch_log_new(void);
void switch_log_free(SwitchLog *log);

void switch_log_add(SwitchLog *log, const Thread *from, const Thread *to, SwitchReason reason);
// Prints nothing if there was no switch.
void switch_log_print(const SwitchLog *log, const Vm *vm, FILE *out);
