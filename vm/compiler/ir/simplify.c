#include "vm/compiler/ir/passes.h"

static IrNode *resolved(IrNode *node) {
    while (node && node->replacement) node = node->replacement;
    return node;
}

static IrNode *only_value(IrNode *phi) {
    IrNode *only = NULL;
    for (uint32_t i = 0; i < phi->input_count; i++) {
        IrNode *input = resolved(phi->inputs[i]);
        if (input == phi || ir_same_value(input, only)) continue;
        if (only) return NULL;
        only = input;
    }
    return only;
}

static void replace_phis(IrGraph *graph) {
    for (bool changed = true; changed;) {
        changed = false;
        IR_EACH_BLOCK(block, graph) {
            IR_EACH_NODE(phi, block->phis) {
                if (!phi->replacement && (phi->replacement = only_value(phi))) changed = true;
            }
        }
    }
}

static bool has_effect(const IrNode *node) {
    if (node->op == IR_link_frame) return node->is_needed;
    if (node->op == IR_refund_ticks) return ir_ticks_owed(node->payment, node->constant) != 0;
    return ir_op_info[node->op].traits == IS_KEPT;
}

static void count_uses(IrGraph *graph) {
    IrNode **work = IR_NEW(graph, IrNode *, graph->node_count);
    uint32_t count = 0;
    IR_EACH_BLOCK(block, graph) {
        IR_EACH_NODE(node, block->first) {
            if (has_effect(node)) work[count++] = node;
        }
    }
    while (count > 0) {
        const IrNode *user = work[--count];
        for (uint32_t i = 0, uses = ir_use_count(user); i < uses; i++) {
            IrNode **use = ir_use(user, i);
            IrNode *used = *use = resolved(*use);
            if (used && used->use_count++ == 0 && !has_effect(used)) work[count++] = used;
        }
    }
}

static void drop_unused(IrNode **list) {
    while (*list) {
        if ((*list)->use_count > 0 || has_effect(*list)) {
            list = &(*list)->next;
        } else {
            *list = (*list)->next;
        }
    }
}

void ir_simplify(IrGraph *graph) {
    replace_phis(graph);
    count_uses(graph);
    IR_EACH_BLOCK(block, graph) {
        drop_unused(&block->phis);
        drop_unused(&block->first);
    }
}
