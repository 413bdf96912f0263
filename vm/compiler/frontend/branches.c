// Conditional jumps, switches and the ends of loops.
#include "vm/compiler/frontend/builder.h"

enum { CONDITIONS = 6 };
_Static_assert((int)TEST_LE == (int)IF_LE && (int)TEST_GE == (int)IF_GE, "the first tests are the conditions");

static Question condition_of(Builder *b, Operation operation) {
    static const IrType types[] = {I32, I32, I64, I64, F32, F64};
    const Cell *cell = current_cell(b);
    const IrType type = types[(operation - DO_if_eq) / CONDITIONS];
    IrNode *x = slot_value(b, cell->a);
    IrNode *y = !condition_has_constant(operation) ? slot_value(b, cell->b)
                : type == I32                      ? int_constant(b, (int16_t)cell->b)
                                                   : constant(b, (int16_t)cell->b);
    return (Question){(operation - DO_if_eq) % CONDITIONS, type, x, y};
}

Answer known_condition(Builder *b, Operation operation) {
    const bool is_at_hand =
        condition_has_constant(operation) && b->path->slots[b->walk->activation->base + current_cell(b)->a].value;
    return is_at_hand ? known_answer(b, condition_of(b, operation)) : ANSWER_UNKNOWN;
}

void build_condition(Builder *b, Operation operation) {
    const uint32_t cell = b->walk->cell;
    Path *jumping = fork_path(b, negated(condition_of(b, operation)));
    flow_to(b, cell + 1);
    flow_all_to(b, jumping, cell_jump(cell, current_cell(b)->wide));
}

void build_loop_end(Builder *b, Operation operation) {
    const Cell *cell = current_cell(b);
    const uint32_t target = cell_jump(b->walk->cell, cell->wide);
    if (b->walk->flow->block_at[target] == NO_BLOCK) {
        leave_to_interpreter(b, EXIT_ROUTINE); // which counts the turn of that outer loop
        return;
    }
    spend_tick(b);
    if (operation != DO_loop) {
        IrNode *step = int_constant(b, operation == DO_step_loop ? (int16_t)cell->b : 1);
        set_slot(b, cell->a, compute(b, IR_add, I32, slot_value(b, cell->a), step));
    }
    flow_to(b, target);
}

typedef struct {
    const int32_t *table;
    bool is_dense;
    IrNode *key;
} Switch;

static int32_t case_key(const Switch *s, int32_t position) {
    return s->is_dense ? s->table[SWITCH_LOW] + position : s->table[SWITCH_JUMPS + s->table[SWITCH_COUNT] + position];
}

static void flow_by_table(Builder *b, const Switch *s, int32_t entry) {
    flow_to(b, cell_jump(b->walk->cell, s->table[entry]));
}

static void search_cases(Builder *b, const Switch *s, int32_t low, int32_t high) {
    enum { IN_TURN = 3 };
    if (!b->path) return;
    if (low == high) {
        flow_by_table(b, s, SWITCH_DEFAULT);
        return;
    }
    const bool halves = high - low > IN_TURN;
    const int32_t position = halves ? (low + high) / 2 : low;
    Path *others =
        fork_path(b, (Question){halves ? TEST_LT : TEST_EQ, I32, s->key, int_constant(b, case_key(s, position))});
    if (halves) {
        search_cases(b, s, low, position);
    } else {
        flow_by_table(b, s, SWITCH_JUMPS + position);
    }
    b->path = others;
    search_cases(b, s, position + !halves, high);
}

// Cases with one target share a block.
static void select_case(Builder *b, const Switch *s, IrNode *position) {
    const int32_t *jumps = s->table + SWITCH_JUMPS;
    const Path *path = b->path;
    IrBlock *from = path->block;
    ir_end(b->graph, from, IR_select, I32, NODES(position));
    for (int32_t i = 0; i < s->table[SWITCH_COUNT]; i++) {
        int32_t first = 0;
        while (jumps[first] != jumps[i]) first++;
        ir_add_successor(b->graph, from, first < i ? from->successors[first] : ir_block(b->graph, from));
        if (first < i) continue;
        b->path = path_copy(b, path, from->successors[i]);
        flow_by_table(b, s, SWITCH_JUMPS + i);
    }
}

void build_switch(Builder *b, Operation operation) {
    enum { FEWEST_IN_TABLE = 4 };
    const Cell *cell = current_cell(b);
    const Switch s = {cell[1].table, operation == DO_table_switch, slot_value(b, cell->a)};
    const int32_t count = s.table[SWITCH_COUNT];
    if (!s.is_dense || count < FEWEST_IN_TABLE || ir_is_constant(s.key)) {
        search_cases(b, &s, 0, count);
        return;
    }
    IrNode *position = compute(b, IR_sub, I32, s.key, int_constant(b, s.table[SWITCH_LOW]));
    Path *outside = fork_path(b, (Question){TEST_BELOW, I32, position, int_constant(b, count)});
    select_case(b, &s, position);
    flow_all_to(b, outside, cell_jump(b->walk->cell, s.table[SWITCH_DEFAULT]));
}
