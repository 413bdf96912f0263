#include "support/fatal.h"
#include "vm/interpreter/translate.h"

typedef struct {
    uint16_t operation; // 0, which is DO_move, if there is none
    bool takes_constant;
} Counterpart;

static const Counterpart counterparts[OPCODE_COUNT] = {
    [OP_faload] = {DO_iaload, false},   [OP_daload] = {DO_laload, false},   [OP_fastore] = {DO_iastore, false},
    [OP_dastore] = {DO_lastore, false}, [OP_sastore] = {DO_castore, false},
#define OPERATION(name, cells, stops)
#define BYTECODE(name, stops) [OP_##name] = {DO_##name, false},
#define WITH_CONSTANT(name, stops) [OP_##name] = {DO_##name, true},
#include "vm/interpreter/operations.def"
};

static void push_constant(Emitter *e, Value value) {
    stack_push(e, (Operand){.kind = OPERAND_CONSTANT, .bits = value.bits}, emitter_instruction(e)->pushes);
}

static void translate_store(Emitter *e) {
    const Instruction *instruction = emitter_instruction(e);
    const int32_t value = stack_pop_operands(e);
    stack_settle_aliases_of(e, (uint16_t)instruction->operand, instruction->pops);
    emit_copy(e, (uint16_t)instruction->operand, value);
}

static void translate_increment(Emitter *e) {
    const Instruction *instruction = emitter_instruction(e);
    stack_settle_aliases_of(e, (uint16_t)instruction->operand, 1);
    if (translate_increment_and_loop(e)) return;
    Cell *cell = emit(e, DO_iadd_constant);
    cell->a = cell->b = (uint16_t)instruction->operand;
    cell->wide = instruction->second;
}

static void translate_dup(Emitter *e) {
    const int32_t count = emitter_instruction(e)->pops;
    for (int32_t i = 0; i < count; i++) {
        const int32_t position = e->depth - count;
        const Operand alias = {.kind = OPERAND_ALIAS, .slot = stack_slot(e, position)};
        stack_push(e, e->stack[position].kind == OPERAND_IN_PLACE ? alias : e->stack[position], 1);
    }
}

static void move_on_stack(Emitter *e, int32_t to, int32_t from) {
    e->stack[to].kind = OPERAND_IN_PLACE;
    emit_copy(e, stack_slot(e, to), from);
}

// The dup_x forms and swap all shift their operands up, and copy the top ones underneath.
static void translate_shuffle(Emitter *e) {
    const Instruction *instruction = emitter_instruction(e);
    const int32_t end = e->depth, first = stack_pop_operands(e);
    const int32_t copied = instruction->opcode == OP_swap ? 1 : instruction->pushes - instruction->pops;
    stack_settle(e, first, end);
    for (int32_t position = end - 1; position >= first; position--) move_on_stack(e, position + copied, position);
    for (int32_t i = 0; i < copied; i++) move_on_stack(e, first + i, end + i);
    e->depth += instruction->pushes;
}

static int32_t slots_of(char type) { return type == 'J' || type == 'D' ? 2 : 1; }

// Whether the right operand is a constant that fits in the cell, and can never make the instruction throw or overflow.
static bool is_immediate(const Operand *operand, Opcode opcode, int32_t *immediate) {
    const bool is_long = opcode_info[opcode].pops[1] == 'J';
    *immediate = (int32_t)operand->bits;
    if (operand->kind != OPERAND_CONSTANT || (is_long && (int64_t)operand->bits != *immediate)) return false;
    const bool divides = opcode == OP_idiv || opcode == OP_irem || opcode == OP_ldiv || opcode == OP_lrem;
    return !divides || (*immediate != 0 && *immediate != -1);
}

static bool commutes(Opcode opcode) {
    return opcode == OP_iadd || opcode == OP_ladd || opcode == OP_imul || opcode == OP_lmul ||
           (opcode >= OP_iand && opcode <= OP_lxor);
}

static void translate_operator(Emitter *e, Counterpart counterpart) {
    const Opcode opcode = emitter_instruction(e)->opcode;
    const char *types = opcode_info[opcode].pops;
    int32_t left = stack_pop_operands(e), right = left + slots_of(types[0]), immediate = 0;
    if (commutes(opcode) && e->stack[left].kind == OPERAND_CONSTANT) {
        right = left;
        left += slots_of(types[0]);
    }
    const bool constant = counterpart.takes_constant && is_immediate(&e->stack[right], opcode, &immediate);
    const uint16_t b = stack_source(e, left), c = types[1] && !constant ? stack_source(e, right) : 0;
    const Result result = result_place(e);
    Cell *cell = emit(e, counterpart.operation + constant);
    cell->a = result.slot;
    cell->b = b;
    cell->wide = constant ? immediate : c;
    result_done(e, result);
}

static void translate_array_store(Emitter *e, Operation operation) {
    const int32_t first = stack_pop_operands(e);
    const uint16_t array = stack_source(e, first), index = stack_source(e, first + 1),
                   value = stack_source(e, first + 2);
    Cell *cell = emit(e, operation);
    cell->a = array;
    cell->b = index;
    cell->c = value;
}

void translate_computation(Emitter *e) {
    const Instruction *instruction = emitter_instruction(e);
    const Opcode opcode = instruction->opcode;
    switch (opcode) {
    case OP_nop:
    case OP_pop:
    case OP_pop2: stack_pop_operands(e); break;
    case OP_aconst_null: push_constant(e, value_ref(NULL)); break;
    case OP_sipush: push_constant(e, value_int(instruction->operand)); break;
    case OP_lconst_0 ... OP_lconst_1: push_constant(e, value_long(opcode - OP_lconst_0)); break;
    case OP_fconst_0 ... OP_fconst_2: push_constant(e, value_float((float)(opcode - OP_fconst_0))); break;
    case OP_dconst_0 ... OP_dconst_1: push_constant(e, value_double(opcode - OP_dconst_0)); break;
    case OP_ldc:
    case OP_ldc2_w:
        push_constant(e,
                      (Value){.bits = e->body->scopes[instruction->scope].file->constants[instruction->operand].bits});
        break;
    case OP_iload ... OP_aload:
        stack_push(e, (Operand){.kind = OPERAND_ALIAS, .slot = (uint16_t)instruction->operand}, instruction->pushes);
        break;
    case OP_istore ... OP_astore: translate_store(e); break;
    case OP_iinc: translate_increment(e); break;
    case OP_dup:
    case OP_dup2: translate_dup(e); break;
    case OP_dup_x1:
    case OP_dup_x2:
    case OP_dup2_x1:
    case OP_dup2_x2:
    case OP_swap: translate_shuffle(e); break;
    case OP_iastore ... OP_sastore: translate_array_store(e, counterparts[opcode].operation); break;
    case OP_lcmp ... OP_dcmpg:
        if (!translate_comparison_and_branch(e)) translate_operator(e, counterparts[opcode]);
        break;
    default:
        ASSERT(counterparts[opcode].operation, "no translation for %s", opcode_info[opcode].name);
        translate_operator(e, counterparts[opcode]);
    }
}
