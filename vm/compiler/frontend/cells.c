#include "vm/compiler/frontend/cells.h"

#include "support/bits.h"

static const uint8_t cell_counts[OPERATION_COUNT] = {
#define OPERATION(name, cells, stops) cells,
#define BYTECODE(name, stops) 1,
#define WITH_CONSTANT(name, stops) 1, 1,
#include "vm/interpreter/operations.def"
};

Operation cell_shape(const Code *code, uint32_t index) {
    const Point *point = &code->points[index];
    if (point->operation != DO_link) return point->operation;
    if (index == 0) return DO_tick;
    switch (point->opcode) {
    case OP_getfield: return DO_get_32;
    case OP_putfield: return DO_put_32;
    case OP_putstatic: return DO_put_static;
    case OP_invokevirtual ... OP_invokedynamic: return DO_call_static;
    case OP_anewarray: return DO_new_array;
    case OP_multianewarray: return DO_new_matrix;
    case OP_checkcast: return DO_check_cast;
    case OP_instanceof: return DO_instance_of;
    default: return DO_get_static;
    }
}

uint32_t cell_after(const Code *code, uint32_t index) { return index + cell_counts[cell_shape(code, index)]; }

uint32_t cell_successor_count(const Code *code, uint32_t index) {
    const Operation shape = cell_shape(code, index);
    if (shape == DO_table_switch || shape == DO_lookup_switch) return 1 + code->cells[index + 1].table[SWITCH_COUNT];
    return operation_is_condition(shape) ? 2 : !operation_is_return(shape) && shape != DO_throw;
}

uint32_t cell_successor(const Code *code, uint32_t index, uint32_t number) {
    const Cell *cell = &code->cells[index];
    switch (cell_shape(code, index)) {
    case DO_if_eq ... DO_if_double_le: return number == 0 ? index + 1 : cell_jump(index, cell->wide);
    case DO_table_switch:
    case DO_lookup_switch: return cell_jump(index, cell[1].table[SWITCH_DEFAULT + number]);
    case DO_jump:
    case DO_loop ... DO_count_loop_constant: return cell_jump(index, cell->wide);
    default: return cell_after(code, index);
    }
}

uint32_t cell_argument_count(const Code *code, uint32_t index) {
    return code->local_slots + FRAME_SLOTS + code->points[index].stack_depth - code->cells[index].b;
}

enum { READS_A = 1, READS_B = 2, READS_C = 4, READS_D = 8, WRITES_A = 16 };

static uint32_t operand_roles(Operation shape) {
    switch (shape) {
    case DO_move2: return READS_B | READS_C | WRITES_A;
    case DO_move3: return READS_B | READS_C | READS_D | WRITES_A;
    case DO_iadd ... DO_lushr_constant: return READS_B | (arithmetic_has_constant(shape) ? 0 : READS_C) | WRITES_A;
    case DO_fadd ... DO_drem:
    case DO_lcmp ... DO_dcmpg:
    case DO_baload ... DO_aaload: return READS_B | READS_C | WRITES_A;
    case DO_move:
    case DO_ineg ... DO_i2s:
    case DO_get_byte ... DO_get_referent:
    case DO_arraylength:
    case DO_new_array:
    case DO_instance_of: return READS_B | WRITES_A;
    case DO_constant:
    case DO_long_constant:
    case DO_get_static ... DO_get_static_ref:
    case DO_load_kept:
    case DO_load_mirror:
    case DO_new_instance:
    case DO_new_matrix:
    case DO_call_static ... DO_call_object_constructor:
    case DO_run_native: return WRITES_A;
    case DO_if_eq ... DO_if_double_le: return READS_A | (condition_has_constant(shape) ? 0 : READS_B);
    case DO_step_loop ... DO_count_loop_constant: return READS_A | WRITES_A;
    case DO_put_boolean ... DO_put_ref: return READS_A | READS_B;
    case DO_put_static ... DO_put_static_ref:
    case DO_check_cast: return READS_B;
    case DO_bastore ... DO_aastore: return READS_A | READS_B | READS_C;
    case DO_table_switch:
    case DO_lookup_switch:
    case DO_return_value:
    case DO_return_boolean:
    case DO_return_ref:
    case DO_throw ... DO_unlock: return READS_A;
    default: return 0;
    }
}

static void add_slots(uint64_t *slots, uint32_t first, uint32_t end) {
    if (first < end) bits_add_between(slots, first, end - 1);
}

void cell_add_reads(const Code *code, uint32_t index, uint64_t *slots) {
    const Cell *cell = &code->cells[index];
    const Operation shape = cell_shape(code, index);
    uint32_t roles = operand_roles(shape);
    if (operation_is_call(shape)) {
        const uint32_t count = cell_argument_count(code, index);
        roles = (count > 0 ? READS_C : 0) | (count > 1 ? READS_D : 0);
        add_slots(slots, cell->b + 2U, cell->b + count);
    }
    if (shape == DO_new_matrix) add_slots(slots, cell->b, cell->b + (uint32_t)cell->wide);
    if (shape == DO_try_intrinsic || shape == DO_run_native) add_slots(slots, 0, code->method->argument_slots);
    if (roles & READS_A) bits_add(slots, cell->a);
    if (roles & READS_B) bits_add(slots, cell->b);
    if (roles & READS_C) bits_add(slots, cell->c);
    if (roles & READS_D) bits_add(slots, cell->d);
}

void cell_add_writes(const Code *code, uint32_t index, uint64_t *slots) {
    const Cell *cell = &code->cells[index];
    const Operation shape = cell_shape(code, index);
    if (operand_roles(shape) & WRITES_A)
        add_slots(slots, cell->a, cell->a + (shape == DO_move3 ? 3U : shape == DO_move2 ? 2U : 1U));
    if (operation_is_call(shape)) add_slots(slots, cell->b, cell->b + cell_argument_count(code, index));
    if (shape == DO_lock_method || shape == DO_unlock_method) bits_add(slots, lock_slot(code));
}
