// Laying out the blocks of a graph, and the jumps and exits between them.
#include "support/containers.h"
#include "vm/compiler/x86/generator.h"

static Label exit_label(Generator *g, IrExit *exit) {
    if (exit->label < 0) {
        exit->label = x86_label(&g->as);
        arrput(g->exits, exit);
    }
    return exit->label;
}

// Returns their number. `moves` may be NULL.
static uint32_t phi_moves(const IrBlock *from, Move *moves) {
    const IrBlock *to = from->successors[0];
    const uint32_t edge = to->phis ? ir_predecessor_index(to, from) : 0;
    uint32_t count = 0;
    IR_EACH_NODE(phi, to->phis) {
        if (location_of(phi->inputs[edge]) == phi->location) continue;
        if (moves) moves[count] = move_of(phi->location, phi->inputs[edge]);
        count++;
    }
    return count;
}

// Such a block has no code: whoever would go there goes on.
static bool is_passed_over(const IrBlock *block) {
    if (block->first != block->last || block->is_loop_header || block->number == 0) return false;
    return block->last->op == IR_exit || (block->last->op == IR_jump && phi_moves(block, NULL) == 0);
}

static const IrBlock *destination(const IrBlock *block) {
    while (block->last->op == IR_jump && is_passed_over(block)) block = block->successors[0];
    return block;
}

static Label block_label(Generator *g, const IrBlock *block) {
    block = destination(block);
    return is_passed_over(block) ? exit_label(g, block->last->exit) : g->block_labels[block->number];
}

static void go_to(Generator *g, const IrBlock *block, const IrBlock *next) {
    if (destination(block) != next) x86_jump(&g->as, ALWAYS, block_label(g, block));
}

static void generate_jump(Generator *g, const IrBlock *block, const IrBlock *next) {
    Move *moves = IR_NEW(g->graph, Move, phi_moves(block, NULL));
    move_all(g, moves, phi_moves(block, moves));
    go_to(g, block->successors[0], next);
}

static void generate_branch(Generator *g, const IrNode *node, const IrBlock *next) {
    IrBlock *const *successors = node->block->successors;
    const IrBlock *passing = destination(successors[0]), *failing = destination(successors[1]);
    const bool inverts = passing == next || (failing != next && (failing->is_cold || failing->last->op == IR_exit));
    generate_test(g, node, inverts ? ir_test_negated(node->test) : node->test, block_label(g, successors[inverts]));
    go_to(g, successors[!inverts], next);
}

static void generate_select(Generator *g, const IrNode *node) {
    Assembler *as = &g->as;
    const JumpTable table = {node, x86_label(as)};
    arrput(g->tables, table);
    const Register position = in_register(g, node->inputs[0], SCRATCH);
    x86_lea(as, SECOND_SCRATCH, x86_at(table.label));
    x86_op(as, X86_MOVSXD, SCRATCH, x86_indexed(SECOND_SCRATCH, position, 2, 0));
    x86_alu(as, ALU_ADD, WIDE, SCRATCH, x86_register(SECOND_SCRATCH));
    x86_indirect(as, INDIRECT_JUMP, x86_register(SCRATCH));
}

static void generate_payment(Generator *g, const IrNode *node) {
    x86_alu_immediate(&g->as, ALU_SUB, WIDE, x86_register(BUDGET), (int32_t)node->constant);
    x86_jump(&g->as, IF_SIGN, exit_label(g, node->exit));
}

static void generate_budget(Generator *g, const IrNode *node) {
    const int32_t owed = (int32_t)ir_ticks_owed(node->payment, node->constant);
    if (node->op == IR_load_budget) {
        x86_load(&g->as, BUDGET, THREAD_FIELD(budget));
    } else if (node->op == IR_refund_ticks) {
        x86_alu_immediate(&g->as, ALU_ADD, WIDE, x86_register(BUDGET), owed);
    } else {
        if (owed) x86_lea(&g->as, SCRATCH, x86_memory(BUDGET, owed));
        x86_store(&g->as, THREAD_FIELD(budget), owed ? SCRATCH : BUDGET);
    }
}

static void generate_block(Generator *g, const IrBlock *block, const IrBlock *next) {
    enum { LOOP_ALIGNMENT = 16 };
    if (block->is_loop_header && !block->is_cold) x86_align(&g->as, LOOP_ALIGNMENT);
    x86_bind(&g->as, g->block_labels[block->number]);
    IR_EACH_NODE(node, block->first) {
        switch (node->op) {
        case IR_load ... IR_encode: generate_memory(g, node); break;
        case IR_pay_ticks: generate_payment(g, node); break;
        case IR_refund_ticks ... IR_load_budget: generate_budget(g, node); break;
        case IR_guard: generate_test(g, node, ir_test_negated(node->test), exit_label(g, node->exit)); break;
        case IR_link_frame:
        case IR_call:
        case IR_call_c:
        case IR_return: generate_call(g, node); break;
        case IR_jump: generate_jump(g, block, next); break;
        case IR_branch: generate_branch(g, node, next); break;
        case IR_select: generate_select(g, node); break;
        case IR_exit: x86_jump(&g->as, ALWAYS, exit_label(g, node->exit)); break;
        default: generate_arithmetic(g, node);
        }
    }
}

static bool is_out_of_line(const IrBlock *block) {
    return block->number > 0 && (block->is_cold || block->last->op == IR_exit);
}

static void generate_blocks(Generator *g) {
    const IrBlock **order = IR_NEW(g->graph, const IrBlock *, g->graph->block_count + 1);
    uint32_t count = 0;
    for (int32_t out_of_line = 0; out_of_line <= 1; out_of_line++) {
        IR_EACH_BLOCK(block, g->graph) {
            if (is_out_of_line(block) != out_of_line || is_passed_over(block)) continue;
            g->block_labels[block->number] = x86_label(&g->as);
            order[count++] = block;
        }
    }
    for (uint32_t i = 0; i < count; i++) generate_block(g, order[i], order[i + 1]);
}

static void generate_tables(Generator *g) {
    for (const JumpTable *table = g->tables; table < arrend(g->tables); table++) {
        const IrBlock *block = table->node->block;
        x86_align(&g->as, sizeof(int32_t));
        x86_bind(&g->as, table->label);
        const uint32_t start = g->as.size;
        for (uint32_t i = 0; i < block->successor_count; i++)
            x86_distance(&g->as, start, block_label(g, block->successors[i]));
    }
}

static void jump_to_stub(Generator *g, Stub stub) {
    x86_indirect(&g->as, INDIRECT_JUMP, x86_literal(&g->as, (uintptr_t)g->linkage->stubs[stub]));
}

static void generate_exits(Generator *g) {
    enum { EXITS_IN_SHORT_REACH = 15 };
    Assembler *as = &g->as;
    Label tail = 0;
    for (ptrdiff_t i = 0; i < arrlen(g->exits); i++) {
        x86_bind(as, g->exits[i]->label);
        x86_set(as, RAX, i);
        if (i % EXITS_IN_SHORT_REACH > 0) {
            x86_jump(as, ALWAYS, tail);
            continue;
        }
        x86_bind(as, tail = x86_label(as));
        x86_load(as, RDX, x86_literal(as, (uintptr_t)g->linkage->unit));
        jump_to_stub(g, STUB_EXIT);
    }
}

MachineCode target_emit(IrGraph *graph, const Linkage *linkage, IrExit ***exits) {
    Generator g = {.graph = graph, .linkage = linkage, .block_labels = IR_NEW(graph, Label, graph->block_count)};
    const Label refused = x86_label(&g.as);
    if (!graph->entry_cell) generate_prologue(&g, refused);
    generate_blocks(&g);
    x86_bind(&g.as, refused);
    jump_to_stub(&g, STUB_INTERPRET);
    generate_tables(&g);
    generate_exits(&g);
    arrfree(g.tables);
    *exits = g.exits;
    return machine_code_of(&g.as);
}
