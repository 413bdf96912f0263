#include "vm/classfile/opcodes.h"

#include <stddef.h>

#define AS_INFO(name, value, format, pops, pushes) [value] = {#name, OPERANDS_##format, pops, pushes},
#define AS_PSEUDO_INFO(name) [OP_##name] = {#name, OPERANDS_NONE, "", ""},
const OpcodeInfo opcode_info[OPCODE_LIMIT] = {OPCODE_LIST(AS_INFO) PSEUDO_OPCODE_LIST(AS_PSEUDO_INFO)};

const char *opcode_shuffle(Opcode opcode) {
    switch (opcode) {
    case OP_pop:
    case OP_pop2: return "";
    case OP_dup: return "00";
    case OP_dup_x1: return "101";
    case OP_dup_x2: return "2012";
    case OP_dup2: return "0101";
    case OP_dup2_x1: return "12012";
    case OP_dup2_x2: return "230123";
    case OP_swap: return "10";
    default: return NULL;
    }
}
