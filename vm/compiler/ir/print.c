// The IR as text.
#include <inttypes.h>

#include "support/memory.h"
#include "support/printable.h"
#include "vm/compiler/ir/ir.h"

static const char *const type_names[] = {"i8", "u8", "i16", "u16", "i32", "i64", "f32", "f64"};
static const char *const test_names[] = {"==", "!=", "<", ">=", ">", "<=", "<u", ">=u", ">u", "<=u", "!&", "&"};

static void print_value(const IrNode *value, FILE *out) {
    enum { SMALL = 1 << 16 };
    if (ir_is_constant(value)) {
        fprintf(out, value->constant > -SMALL && value->constant < SMALL ? " %" PRId64 : " %#" PRIx64, value->constant);
    } else if (value->op == IR_fixed) {
        fputs(value->constant == FIXED_SLOTS ? " slots" : " thread", out);
    } else {
        fprintf(out, " v%u", value->id);
        if (value->location != NO_LOCATION) fprintf(out, "@%u", value->location);
    }
}

static void print_exit(const IrExit *exit, FILE *out) {
    const FrameState *state = exit->state;
    fprintf(out, "  %s a%u:%u", exit->reason == EXIT_GUESS ? "guess" : "routine", state->activation->number,
            state->cell);
    for (uint32_t i = 0; i < state->count; i++) {
        fprintf(out, " [%u]", state->slots[i].slot);
        print_value(state->slots[i].value, out);
    }
}

static void print_details(const IrNode *node, FILE *out) {
    switch (node->op) {
    case IR_load:
    case IR_store:
    case IR_mark_card: fprintf(out, " scale %u offset %" PRId64, node->scale, node->constant); break;
    case IR_guard:
    case IR_branch: fprintf(out, " %s", test_names[node->test]); break;
    case IR_pay_ticks: fprintf(out, " %" PRId64, node->constant); break;
    case IR_refund_ticks:
    case IR_save_budget: fprintf(out, " %" PRId64, ir_ticks_owed(node->payment, node->constant)); break;
    case IR_link_frame: fprintf(out, " a%u%s", node->activation->number, node->is_needed ? "" : " unneeded"); break;
    case IR_call: fprintf(out, " from a%u at slot %" PRId64, node->activation->number, node->constant); break;
    case IR_call_c: fprintf(out, " function %#" PRIx64, node->constant); break;
    default: break;
    }
}

static void print_node(const IrNode *node, FILE *out) {
    fputs("   ", out);
    if (node->bank != BANK_NONE) {
        print_value(node, out);
        fputs(" =", out);
    }
    fprintf(out, " %s.%s", ir_op_info[node->op].name, type_names[node->type]);
    for (uint32_t i = 0; i < node->input_count; i++) {
        if (node->inputs[i]) print_value(node->inputs[i], out);
    }
    print_details(node, out);
    if (node->exit) print_exit(node->exit, out);
    for (uint32_t i = 0; !node->next && node->op != IR_phi && i < node->block->successor_count; i++)
        fprintf(out, " b%u", node->block->successors[i]->number);
    fputc('\n', out);
}

static void print_activations(const Activation *activation, FILE *out) {
    if (!activation) return;
    print_activations(activation->next, out);
    const Method *method = activation->code->method;
    OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
    OWNED_TEXT shown = text_printable(spelling);
    fprintf(out, "  a%u: %*s%s at slot %u\n", activation->number, 2 * (int)activation->depth, "", shown,
            activation->base);
}

void ir_print(const IrGraph *graph, const char *stage, FILE *out) {
    fprintf(out, "== %s\n", stage);
    print_activations(graph->activations, out);
    IR_EACH_BLOCK(block, graph) {
        fprintf(out, "  b%u:%s", block->number, block->is_cold ? " cold" : "");
        if (block->loop_depth) fprintf(out, " loop depth %u", block->loop_depth);
        fputc('\n', out);
        IR_EACH_NODE(phi, block->phis) print_node(phi, out);
        IR_EACH_NODE(node, block->first) print_node(node, out);
    }
}
