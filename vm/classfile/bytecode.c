#include "vm/classfile/bytecode.h"

#include "vm/classfile/reader.h"

static int32_t branch_target(uint32_t bci, uint32_t offset) { return (int32_t)(bci + offset); }

static bool read_switch(ByteReader *in, uint32_t bci, Bytecode *out) {
    read_bytes(in, 3 - bci % 4);
    out->operand = branch_target(bci, read_u4(in));
    int64_t count = (int32_t)read_u4(in);
    bool is_table = out->opcode == OP_tableswitch;
    if (is_table) {
        out->low_key = (int32_t)count;
        count = (int64_t)(int32_t)read_u4(in) - out->low_key + 1;
    }
    if (count < (is_table ? 1 : 0) || count > UINT16_MAX) return false;
    out->second = (int32_t)count;
    out->cases = read_bytes(in, (size_t)count * (is_table ? 4 : 8));
    return true;
}

static bool read_wide(ByteReader *in, Bytecode *out) {
    uint8_t opcode = read_u1(in);
    if (opcode != OP_iinc && (opcode >= OPCODE_COUNT || opcode_info[opcode].format != OPERANDS_LOCAL)) return false;
    out->opcode = opcode;
    out->is_wide = true;
    out->operand = read_u2(in);
    if (opcode == OP_iinc) out->second = (int16_t)read_u2(in);
    return true;
}

static int32_t read_s1(ByteReader *in) { return (read_u1(in) ^ 0x80) - 0x80; }

static bool read_operands(ByteReader *in, uint32_t bci, Bytecode *out) {
    switch ((OperandFormat)opcode_info[out->opcode].format) {
    case OPERANDS_NONE: break;
    case OPERANDS_BYTE: out->operand = read_s1(in); break;
    case OPERANDS_SHORT: out->operand = (int16_t)read_u2(in); break;
    case OPERANDS_LOCAL:
    case OPERANDS_NARROW_CONSTANT:
    case OPERANDS_ARRAY_TYPE: out->operand = read_u1(in); break;
    case OPERANDS_IINC:
        out->operand = read_u1(in);
        out->second = read_s1(in);
        break;
    case OPERANDS_CONSTANT: out->operand = read_u2(in); break;
    case OPERANDS_INTERFACE_CALL:
    case OPERANDS_DYNAMIC_CALL:
        out->operand = read_u2(in);
        out->second = read_u1(in);
        return read_u1(in) == 0;
    case OPERANDS_MULTI_ARRAY:
        out->operand = read_u2(in);
        out->second = read_u1(in);
        break;
    case OPERANDS_BRANCH: out->operand = branch_target(bci, (uint32_t)(int16_t)read_u2(in)); break;
    case OPERANDS_WIDE_BRANCH: out->operand = branch_target(bci, read_u4(in)); break;
    case OPERANDS_SWITCH: return read_switch(in, bci, out);
    case OPERANDS_WIDE: return read_wide(in, out);
    }
    return true;
}

bool bytecode_read(const MethodInfo *method, uint32_t bci, Bytecode *out) {
    if (bci >= method->code_length || method->code[bci] >= OPCODE_COUNT) return false;
    *out = (Bytecode){.opcode = method->code[bci]};
    ByteReader in = reader_over(method->code + bci + 1, method->code_length - bci - 1);
    if (!read_operands(&in, bci, out) || in.overrun) return false;
    out->length = (uint32_t)(in.at - method->code) - bci;
    return true;
}

SwitchCase bytecode_case(const Bytecode *bytecode, uint32_t bci, int32_t index) {
    if (bytecode->opcode == OP_tableswitch)
        return (SwitchCase){bytecode->low_key + index,
                            branch_target(bci, load_u4(bytecode->cases + (size_t)index * 4))};
    const uint8_t *pair = bytecode->cases + (size_t)index * 8;
    return (SwitchCase){(int32_t)load_u4(pair), branch_target(bci, load_u4(pair + 4))};
}

void bytecode_generalize(Bytecode *bytecode) {
    int32_t opcode = (int32_t)bytecode->opcode;
    switch (opcode) {
    case OP_iconst_m1 ... OP_iconst_5:
        bytecode->opcode = OP_sipush;
        bytecode->operand = opcode - OP_iconst_0;
        break;
    case OP_iload_0 ... OP_aload_3:
        bytecode->opcode = (Opcode)(OP_iload + (opcode - OP_iload_0) / 4);
        bytecode->operand = (opcode - OP_iload_0) % 4;
        break;
    case OP_istore_0 ... OP_astore_3:
        bytecode->opcode = (Opcode)(OP_istore + (opcode - OP_istore_0) / 4);
        bytecode->operand = (opcode - OP_istore_0) % 4;
        break;
    case OP_bipush: bytecode->opcode = OP_sipush; break;
    case OP_ldc_w:
    case OP_ldc2_w: bytecode->opcode = OP_ldc; break;
    case OP_goto_w: bytecode->opcode = OP_goto; break;
    case OP_jsr_w: bytecode->opcode = OP_jsr; break;
    default: break;
    }
}
