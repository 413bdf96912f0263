// A slot has no type, so a load or a phi is a float only by the company that it keeps. The emitter can take any value
// from either bank: a poor choice costs a move.
#include "vm/compiler/ir/passes.h"

static bool make_float(IrNode *node) {
    if (!ir_is_computed(node) || node->bank != BANK_EITHER || node->type < I32) return false;
    node->bank = BANK_FLOAT;
    return true;
}

static bool reads_floats(const IrNode *node) {
    const bool compares = node->op == IR_branch || node->op == IR_guard;
    return ir_op_info[node->op].traits == IS_ON_FLOATS || (compares && ir_type_is_float(node->type));
}

static bool spread_through(IrNode *phi) {
    bool changed = false;
    for (uint32_t i = 0; i < phi->input_count; i++) {
        if (phi->inputs[i]->bank == BANK_FLOAT) changed |= make_float(phi);
        if (phi->bank == BANK_FLOAT) changed |= make_float(phi->inputs[i]);
    }
    return changed;
}

void ir_choose_banks(IrGraph *graph) {
    bool changed = false;
    IR_EACH_BLOCK(block, graph) {
        IR_EACH_NODE(node, block->first) {
            changed |= node->bank == BANK_FLOAT;
            for (uint32_t i = 0; reads_floats(node) && i < node->input_count; i++)
                changed |= make_float(node->inputs[i]);
        }
    }
    while (changed) {
        changed = false;
        IR_EACH_BLOCK(block, graph) {
            IR_EACH_NODE(phi, block->phis) changed |= spread_through(phi);
        }
    }
}
