// Instructions that read and write memory.
#include "support/fatal.h"
#include "vm/compiler/x86/generator.h"

// A comparison can read memory itself. Nothing comes between the two, so the address is still in its registers.
static bool is_operand_of_next(const IrNode *load) {
    const IrNode *next = load->next;
    return load->use_count == 1 && (next->op == IR_guard || next->op == IR_branch) && next->type == load->type &&
           (next->inputs[0] == load || next->inputs[1] == load);
}

static void generate_load(Generator *g, const IrNode *node) {
    if (is_operand_of_next(node)) {
        g->deferred_load = node;
    } else if (is_float_register(node->location)) {
        x86_vex(&g->as, VEX_LOAD_BITS | width_of(node->type), node->location, NO_REGISTER, address_of(g, node));
    } else {
        const Register to = result_register(node, SCRATCH);
        x86_op(&g->as, loading_opcode(node->type) & ~BYTE_REGISTER, to, address_of(g, node));
        finish_result(g, node, to);
    }
}

static void generate_store(Generator *g, const IrNode *node) {
    const IrNode *value = node->inputs[2];
    const X86Operand address = address_of(g, node);
    const uint32_t bytes = node->type <= U8 ? 1 : node->type <= U16 ? 2 : 4;
    const X86Opcode size = bytes == 2 ? PREFIX_66 : width_of(node->type);
    if (is_immediate(value, node->type)) {
        x86_op(&g->as, bytes == 1 ? X86_STORE_BYTE_IMMEDIATE : X86_STORE_IMMEDIATE | size, 0, address);
        x86_bytes(&g->as, (uint64_t)value->constant, bytes);
    } else if (is_float_register(value->location) && node->type >= I32) {
        x86_vex(&g->as, VEX_STORE_BITS | size, value->location, NO_REGISTER, address);
    } else {
        x86_op(&g->as, bytes == 1 ? X86_STORE_BYTE : X86_STORE | size, in_register(g, value, SECOND_SCRATCH), address);
    }
}

// It goes down from the end, and may leave the first eight bytes, which are the mark word's.
static void generate_clear(Generator *g, const IrNode *node) {
    enum { STEP = 16 };
    Assembler *as = &g->as;
    const Register start = in_register(g, node->inputs[0], SECOND_SCRATCH);
    x86_vex(as, VEX_XOR, FLOAT_SCRATCH, FLOAT_SCRATCH, x86_register(FLOAT_SCRATCH));
    load_into(g, SCRATCH, node->inputs[1]);
    const Label again = x86_label(as);
    x86_bind(as, again);
    x86_vex(as, VEX_STORE_128, FLOAT_SCRATCH, NO_REGISTER, x86_indexed(start, SCRATCH, 0, -STEP));
    x86_alu_immediate(as, ALU_SUB, WIDE, x86_register(SCRATCH), STEP);
    x86_alu_immediate(as, ALU_CMP, WIDE, x86_register(SCRATCH), STEP);
    x86_jump(as, IF_NOT_BELOW, again);
}

static void mark_dirty(Generator *g, const uint8_t *table) {
    x86_load(&g->as, SECOND_SCRATCH, x86_literal(&g->as, (uintptr_t)table));
    x86_op(&g->as, X86_STORE_BYTE_IMMEDIATE, 0, x86_indexed(SECOND_SCRATCH, SCRATCH, 0, 0));
    x86_bytes(&g->as, CARD_DIRTY, 1);
}

static void generate_card_mark(Generator *g, const IrNode *node) {
    x86_lea(&g->as, SCRATCH, address_of(g, node));
    x86_shift(&g->as, SHIFT_RIGHT, WIDE, SCRATCH, CARD_SHIFT);
    mark_dirty(g, g->linkage->layout->cards);
    x86_shift(&g->as, SHIFT_RIGHT, WIDE, SCRATCH, CARD_GROUP_SHIFT - CARD_SHIFT);
    mark_dirty(g, g->linkage->layout->card_groups);
}

// Adds or subtracts the heap's base, unless the register holds null.
static void rebase(Generator *g, Register r, Alu alu) {
    const Layout *layout = g->linkage->layout;
    if (!layout->base) return;
    x86_load(&g->as, SECOND_SCRATCH, x86_literal(&g->as, layout->base));
    x86_op(&g->as, X86_TEST | WIDE, r, x86_register(r));
    x86_op(&g->as, X86_CMOVE | WIDE, SECOND_SCRATCH, x86_register(r));
    x86_alu(&g->as, alu, WIDE, r, x86_register(SECOND_SCRATCH));
}

static void generate_coding(Generator *g, const IrNode *node) {
    const Register r = result_register(node, SCRATCH);
    const bool decodes = node->op == IR_decode;
    load_into(g, r, node->inputs[0]);
    if (!decodes) rebase(g, r, ALU_SUB);
    if (g->linkage->layout->compressed_references)
        x86_shift(&g->as, decodes ? SHIFT_LEFT : SHIFT_RIGHT, WIDE, r, COMPRESSED_SHIFT);
    if (decodes) rebase(g, r, ALU_ADD);
    finish_result(g, node, r);
}

void generate_memory(Generator *g, const IrNode *node) {
    switch (node->op) {
    case IR_load: generate_load(g, node); break;
    case IR_store: generate_store(g, node); break;
    case IR_clear: generate_clear(g, node); break;
    case IR_mark_card: generate_card_mark(g, node); break;
    case IR_decode:
    case IR_encode: generate_coding(g, node); break;
    default: UNREACHABLE("%s is no access to memory", ir_op_info[node->op].name);
    }
}
