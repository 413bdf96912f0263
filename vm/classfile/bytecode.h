// One instruction as it is encoded in a method's code.
#pragma once

#include "vm/classfile/body.h"

typedef struct {
    Opcode opcode; // for `wide`, the one that it modifies
    bool is_wide;
    uint32_t length;
    int32_t operand; // as in Instruction, but a branch's target and a switch's default are bcis
    int32_t second;  // as in Instruction; invokeinterface's count; a switch's number of cases
    int32_t low_key; // of a tableswitch
    const uint8_t *cases;
} Bytecode;

// Returns false if the opcode is unknown, or the instruction does not fit in the code. Operands are not checked.
bool bytecode_read(const MethodInfo *method, uint32_t bci, Bytecode *out);
// A case of the switch at `bci`. Its target is a bci.
SwitchCase bytecode_case(const Bytecode *bytecode, uint32_t bci, int32_t index);
// Rewrites a short or wide form as the general one that Body uses.
void bytecode_generalize(Bytecode *bytecode);
