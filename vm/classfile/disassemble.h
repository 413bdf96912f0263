// Bytecodes and constants, spelled as `javap -c` spells them. Each result is one line of UTF-8 with no control
// characters, and the caller frees it.
#pragma once

#include "vm/classfile/classfile.h"

// What javap prints after the "bci: ", such as "iload_1" or "ldc           #7                  // String hi".
// The cases of a switch go on the same line.
char *disassemble_instruction(const ClassFile *file, const MethodInfo *method, uint32_t bci);
// "Method java/lang/Object.\"<init>\":()V", "int 100000", "class a/B".
char *disassemble_constant(const ClassFile *file, uint16_t index);
// The pool entry that the instruction at `bci` names, or 0.
uint16_t disassemble_constant_index(const MethodInfo *method, uint32_t bci);
