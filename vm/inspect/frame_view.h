// Printing the top frame of a thread that stands before a bytecode of the plain translation.
#pragma once

#include "vm/model/vm.h"

#include <stdio.h>

// Its program counter, local variable table, operand stack, return address and the constant in use.
void frame_print(const Thread *t, FILE *out);
// "locals [a=1, b=2]  stack [3]", with no line end.
void frame_print_values(const Thread *t, FILE *out);
// "12: iadd". The caller frees it.
char *frame_instruction(const Thread *t);

// With the fewest digits that give the value back. The caller frees it.
char *floating_text(double value, bool is_float);
