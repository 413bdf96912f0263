#include "vm/optimizer/edit.h"

Instruction *patch_add(Patch *patch, Opcode opcode, int32_t operand) {
    Instruction instruction = instruction_make(opcode, operand);
    instruction.bci = patch->bci;
    instruction.scope = patch->scope;
    arrput(patch->instructions, instruction);
    return &arrlast(patch->instructions);
}

// The place of a type in each family of instructions: iload, lload, fload, dload, aload.
static int32_t family_offset(BasicType type) {
    switch (type) {
    case TYPE_LONG: return 1;
    case TYPE_FLOAT: return 2;
    case TYPE_DOUBLE: return 3;
    case TYPE_REFERENCE: return 4;
    default: return 0;
    }
}

void patch_load(Patch *patch, BasicType type, uint32_t local) {
    patch_add(patch, (Opcode)(OP_iload + family_offset(type)), (int32_t)local);
}

void patch_store(Patch *patch, BasicType type, uint32_t local) {
    patch_add(patch, (Opcode)(OP_istore + family_offset(type)), (int32_t)local);
}

void patch_zero(Patch *patch, BasicType type) {
    static const Opcode zeros[] = {OP_sipush, OP_lconst_0, OP_fconst_0, OP_dconst_0, OP_aconst_null};
    patch_add(patch, zeros[family_offset(type)], 0);
}

void patch_narrow(Patch *patch, BasicType type) {
    switch (type) {
    case TYPE_BOOLEAN:
        patch_add(patch, OP_sipush, 1);
        patch_add(patch, OP_iand, 0);
        break;
    case TYPE_BYTE: patch_add(patch, OP_i2b, 0); break;
    case TYPE_CHAR: patch_add(patch, OP_i2c, 0); break;
    case TYPE_SHORT: patch_add(patch, OP_i2s, 0); break;
    default: break;
    }
}

void patch_forget(Patch *patch, uint32_t first_local, uint32_t count) {
    patch_add(patch, OP_forget, (int32_t)first_local)->second = (int32_t)count;
}

static void shift(int32_t *position, int32_t last_unmoved, int32_t distance) {
    if (*position > last_unmoved) *position += distance;
}

static void insert(Body *body, int32_t index, int32_t last_unmoved, Patch *patch) {
    int32_t count = (int32_t)arrlen(patch->instructions);
    if (count == 0) return;
    for (Instruction *at = body->instructions; at < body->instructions + arrlen(body->instructions); at++)
        for (int32_t i = 0; i < instruction_target_count(body, at); i++)
            shift(instruction_target(body, at, i), last_unmoved, count);
    for (ptrdiff_t i = 0; i < arrlen(body->handlers); i++) {
        shift(&body->handlers[i].start, last_unmoved, count);
        shift(&body->handlers[i].end, last_unmoved, count);
        shift(&body->handlers[i].target, last_unmoved, count);
    }
    arrinsn(body->instructions, (size_t)index, (size_t)count);
    memcpy(body->instructions + index, patch->instructions, (size_t)count * sizeof(Instruction));
    arrfree(patch->instructions);
}

void body_insert(Body *body, int32_t index, Patch *patch) { insert(body, index, index, patch); }
void body_insert_at_entry(Body *body, Patch *patch) { insert(body, 0, -1, patch); }

void body_replace(Body *body, int32_t index, Patch *patch) {
    Instruction *old = &body->instructions[index];
    *old = (Instruction){.opcode = OP_nop, .bci = old->bci, .scope = old->scope};
    body_insert(body, index, patch);
}
