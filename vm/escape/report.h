// What -XX:+PrintEscapeAnalysis and -XX:+PrintEliminateAllocations print, on stdout.
#pragma once

#include "vm/escape/points_to.h"

void report_verdict(const Vm *vm, const Body *body, int32_t allocation, Verdict verdict);
// One line for each allocation and locking that an optimised body has saved.
void report_eliminations(const Vm *vm, const Body *body);
