#include "vm/interpreter/translate.h"

// What a conditional jump compares. `first` is the instruction of its group for IF_EQ.
typedef struct {
    Operation first;
    uint16_t a, b;
    bool swapped;
} Comparison;

static Condition negated(Condition condition) { return condition ^ 1; }

static Condition mirrored(Condition condition) {
    static const Condition mirror[] = {IF_EQ, IF_NE, IF_GT, IF_LE, IF_LT, IF_GE};
    return mirror[condition];
}

static void emit_goto(Emitter *e, int32_t target) {
    e->point_depth = e->depth;
    emit_jump_to(e, emit(e, target <= e->index ? DO_loop : DO_jump), target, NULL);
}

// A conditional branch backwards jumps around a `loop`, which alone spends ticks.
static void emit_conditional(Emitter *e, Comparison comparison, Condition condition) {
    const int32_t target = emitter_instruction(e)->operand;
    const bool backward = target <= e->index;
    stack_settle(e, 0, e->depth);
    if (backward) condition = negated(condition);
    Cell *cell = emit(e, comparison.first + (comparison.swapped ? mirrored(condition) : condition));
    cell->a = comparison.a;
    cell->b = comparison.b;
    if (backward) {
        cell->wide = 2 * sizeof(Cell);
        emit_goto(e, target);
    } else {
        emit_jump_to(e, cell, target, NULL);
    }
}

static bool is_small_constant(const Operand *operand, bool is_long) {
    const int64_t value = is_long ? (int64_t)operand->bits : (int32_t)operand->bits;
    return operand->kind == OPERAND_CONSTANT && value >= INT16_MIN && value <= INT16_MAX;
}

static Comparison compare_integers(Emitter *e, int32_t left, int32_t right, bool is_long) {
    const bool swapped = is_small_constant(&e->stack[left], is_long);
    const uint16_t a = stack_source(e, swapped ? right : left);
    const int32_t other = swapped ? left : right;
    if (is_small_constant(&e->stack[other], is_long)) {
        return (Comparison){is_long ? DO_if_long_eq_constant : DO_if_eq_constant, a, (uint16_t)e->stack[other].bits,
                            swapped};
    }
    return (Comparison){is_long ? DO_if_long_eq : DO_if_eq, a, stack_source(e, other), false};
}

void translate_branch(Emitter *e) {
    const Opcode opcode = emitter_instruction(e)->opcode;
    const int32_t first = stack_pop_operands(e);
    switch (opcode) {
    case OP_ifeq ... OP_ifle:
        emit_conditional(e, (Comparison){DO_if_eq_constant, stack_source(e, first), 0, false}, opcode - OP_ifeq);
        break;
    case OP_ifnull ... OP_ifnonnull:
        emit_conditional(e, (Comparison){DO_if_long_eq_constant, stack_source(e, first), 0, false}, opcode - OP_ifnull);
        break;
    case OP_if_icmpeq ... OP_if_icmple:
        emit_conditional(e, compare_integers(e, first, first + 1, false), opcode - OP_if_icmpeq);
        break;
    case OP_if_acmpeq ... OP_if_acmpne:
        emit_conditional(e, compare_integers(e, first, first + 1, true), opcode - OP_if_acmpeq);
        break;
    default: stack_settle(e, 0, e->depth); emit_goto(e, emitter_instruction(e)->operand);
    }
}

// The floating jumps treat NaN as fcmpg does. For fcmpl, that is the same comparison from the other side.
static Comparison compare_floating(Emitter *e, Opcode opcode, int32_t left, int32_t right) {
    const bool swapped = opcode == OP_fcmpl || opcode == OP_dcmpl;
    const uint16_t a = stack_source(e, left), b = stack_source(e, right);
    return (Comparison){opcode <= OP_fcmpg ? DO_if_float_eq : DO_if_double_eq, swapped ? b : a, swapped ? a : b,
                        swapped};
}

bool translate_comparison_and_branch(Emitter *e) {
    const Instruction *instruction = emitter_instruction(e), *next = emitter_lookahead(e);
    if (!next || next->opcode < OP_ifeq || next->opcode > OP_ifle) return false;
    const int32_t left = stack_pop_operands(e), right = left + instruction->pops / 2;
    const Comparison comparison = instruction->opcode == OP_lcmp
                                      ? compare_integers(e, left, right, true)
                                      : compare_floating(e, instruction->opcode, left, right);
    e->index++;
    emit_conditional(e, comparison, next->opcode - OP_ifeq);
    return true;
}

bool translate_increment_and_loop(Emitter *e) {
    const Instruction *increment = emitter_instruction(e), *next = emitter_lookahead(e);
    if (!next || next->opcode != OP_goto || next->operand >= e->index) return false;
    stack_settle(e, 0, e->depth);
    e->index++;
    const uint32_t start = e->starts[next->operand];
    const Cell test = start < arrlenu(e->cells) ? e->cells[start] : (Cell){0};
    const Operation testing = start < arrlenu(e->cells) ? (Operation)e->code.points[start].operation : DO_link;
    const bool counts =
        increment->second == 1 && test.a == increment->operand && (testing == DO_if_ge || testing == DO_if_ge_constant);
    Cell *cell = emit(e, !counts ? DO_step_loop : testing == DO_if_ge ? DO_count_loop : DO_count_loop_constant);
    cell->a = (uint16_t)increment->operand;
    cell->b = counts ? test.b : (uint16_t)increment->second;
    emit_jump_to(e, cell, next->operand, NULL);
    return true;
}

// A case that goes backwards goes through a `loop` placed after the switch.
static void emit_case(Emitter *e, ptrdiff_t switch_cell, int32_t target, int32_t *distance) {
    if (target > e->index) {
        emit_jump_to(e, &e->cells[switch_cell], target, distance);
        return;
    }
    *distance = (int32_t)((arrlen(e->cells) - switch_cell) * (ptrdiff_t)sizeof(Cell));
    emit_goto(e, target);
}

void translate_switch(Emitter *e) {
    const SwitchTable *source = &e->body->switches[emitter_instruction(e)->operand];
    const int32_t count = (int32_t)arrlen(source->cases);
    const bool dense = count > 0 && (int64_t)source->cases[count - 1].key - source->cases[0].key == count - 1;
    const uint16_t key = stack_source(e, stack_pop_operands(e));
    stack_settle(e, 0, e->depth);

    int32_t *table = NEW_ARRAY(int32_t, SWITCH_JUMPS + (dense ? count : 2 * count));
    arrput(e->code.tables, table);
    table[SWITCH_LOW] = dense ? source->cases[0].key : 0;
    table[SWITCH_COUNT] = count;
    const ptrdiff_t position = arrlen(e->cells);
    Cell *cell = emit(e, dense ? DO_table_switch : DO_lookup_switch);
    cell->a = key;
    cell[1].table = table;
    emit_case(e, position, source->default_target, &table[SWITCH_DEFAULT]);
    for (int32_t i = 0; i < count; i++) {
        emit_case(e, position, source->cases[i].target, &table[SWITCH_JUMPS + i]);
        if (!dense) table[SWITCH_JUMPS + count + i] = source->cases[i].key;
    }
}
