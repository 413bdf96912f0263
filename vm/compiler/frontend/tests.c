// Guards, forks and detours.
#include "vm/compiler/frontend/builder.h"

static bool constants_pass(Question q) {
    const uint64_t x = (uint64_t)q.x->constant, y = (uint64_t)q.y->constant;
    const int64_t left = q.type == I32 ? (int32_t)x : (int64_t)x, right = q.type == I32 ? (int32_t)y : (int64_t)y;
    const bool is_negation = q.test & 1;
    switch (q.test & ~1U) {
    case TEST_EQ: return (x == y) != is_negation;
    case TEST_LT: return (left < right) != is_negation;
    case TEST_GT: return (left > right) != is_negation;
    case TEST_BELOW: return (x < y) != is_negation;
    case TEST_ABOVE: return (x > y) != is_negation;
    default: return !(x & y) != is_negation;
    }
}

static bool asks_about_null(Question q) {
    return q.test <= TEST_NE && q.type == I64 && ir_is_constant(q.y) && q.y->constant == 0;
}

Answer known_answer(const Builder *b, Question q) {
    if (ir_type_is_float(q.type)) return ANSWER_UNKNOWN;
    if (ir_is_constant(q.x) && ir_is_constant(q.y)) return constants_pass(q) ? ANSWER_YES : ANSWER_NO;
    if (asks_about_null(q) && is_known(b, q.x, FACT_NOT_NULL, NULL)) return q.test == TEST_NE ? ANSWER_YES : ANSWER_NO;
    return ANSWER_UNKNOWN;
}

static void learn_answer(const Builder *b, const IrBlock *block, Question q) {
    if (asks_about_null(q) && q.test == TEST_NE) learn_in(b, block, knowledge_of(b, q.x), FACT_NOT_NULL, NULL);
}

// A guard that always fails is kept like any other: the code after it only never runs.
void require(Builder *b, Question q, ExitReason reason) {
    if (known_answer(b, q) == ANSWER_YES) return;
    IrExit *exit = exit_from_here(b, reason);
    IrNode *guard = ADD_NODE(b, IR_guard, q.type, q.x, q.y);
    guard->test = q.test;
    guard->exit = exit;
    learn_answer(b, b->path->block, q);
}

void leave_to_interpreter(Builder *b, ExitReason reason) {
    IrExit *exit = exit_from_here(b, reason);
    ir_end(b->graph, b->path->block, IR_exit, I64, NULL, 0)->exit = exit;
    b->path = NULL;
}

// Moves the path to where the answer is yes, and returns the block for no.
static IrBlock *branch(Builder *b, Question q) {
    IrBlock *from = b->path->block, *yes = ir_block(b->graph, from), *no = ir_block(b->graph, from);
    ir_end(b->graph, from, IR_branch, q.type, NODES(q.x, q.y))->test = q.test;
    ir_add_successor(b->graph, from, yes);
    ir_add_successor(b->graph, from, no);
    learn_answer(b, yes, q);
    learn_answer(b, no, negated(q));
    b->path->block = yes;
    return no;
}

Path *fork_path(Builder *b, Question q) {
    const Answer known = known_answer(b, q);
    if (known == ANSWER_UNKNOWN) return path_copy(b, b->path, branch(b, q));
    if (known == ANSWER_YES) return NULL;
    Path *other = b->path;
    b->path = NULL;
    return other;
}

Detour detour_begin(Builder *b, Question q, Likelihood likelihood) {
    if (known_answer(b, q) == ANSWER_YES) return (Detour){0};
    IrBlock *start = b->path->block, *bypass = branch(b, q);
    b->path->block->is_cold |= likelihood == RARELY;
    b->open_detours++;
    return (Detour){start, bypass};
}

IrNode *detour_end(Builder *b, Detour detour, IrNode *if_taken, IrNode *if_not) {
    if (!detour.start) return if_taken;
    IrBlock *join = ir_block(b->graph, detour.start);
    ir_jump(b->graph, b->path->block, join);
    ir_jump(b->graph, detour.bypass, join);
    b->path->block = join;
    b->open_detours--;
    if (!if_taken) return NULL;
    IrNode *phi = ir_phi(b->graph, join);
    ir_add_input(b->graph, phi, if_taken);
    ir_add_input(b->graph, phi, if_not);
    return phi;
}
