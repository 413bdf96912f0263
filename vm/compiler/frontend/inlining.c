// Which calls are worth inlining.
#include "vm/compiler/dossier.h"
#include "vm/compiler/frontend/builder.h"

// Sizes are in cells, and budgets in the nodes that the graph has so far.
enum {
    TRIVIAL_SIZE = 12,
    HOT_SIZE = 60,
    SIZE_IN_LOOP = 120,
    HIDDEN_SIZE = 200, // lambda forms, which are mostly calls and casts that fold away
    HOT_BUDGET = 1200,
    BUDGET_IN_LOOP = 2500,
    WHOLE_BUDGET = 6000,
    HOT_DEPTH = 6,
};

// What has never run will be one exit.
static uint32_t linked_size(const Code *code) {
    uint32_t size = 0;
    for (uint32_t index = 1; index < code->cell_count; index = cell_after(code, index)) {
        if (code->points[index].operation != DO_link) size += cell_after(code, index) - index;
    }
    return size;
}

bool should_inline(const Builder *b, Code *callee) {
    const uint32_t nodes = b->graph->node_count;
    if (method_is_native(callee->method) || callee->cell_count > HIDDEN_SIZE || nodes > WHOLE_BUDGET ||
        b->walk->activation->depth == DEEPEST_INLINING)
        return false;
    uint32_t shown_depth = 0;
    for (const Activation *a = b->walk->activation; a; a = a->caller) {
        if (a->code == callee && !callee->method->is_hidden) return false;
        shown_depth += !a->code->method->is_hidden;
    }
    const uint32_t size = linked_size(callee);
    if (size <= TRIVIAL_SIZE || callee->method->is_hidden) return true;
    if (b->path->block->is_cold || shown_depth > HOT_DEPTH || dossier_warmth(b->vm, callee) < 0.25F) return false;
    return b->walk->loop_depth > 0 ? size <= SIZE_IN_LOOP && nodes <= BUDGET_IN_LOOP
                                   : size <= HOT_SIZE && nodes <= HOT_BUDGET;
}
