// Instructions that compute and compare.
#include "support/fatal.h"
#include "vm/compiler/x86/generator.h"

static X86Opcode float_prefix(IrType type) { return type == F32 ? PREFIX_F3 : PREFIX_F2; }

static void generate_with_immediate(Generator *g, const IrNode *node, Alu alu) {
    const IrNode *x = node->inputs[0];
    const int32_t y = (int32_t)node->inputs[1]->constant;
    const X86Opcode width = width_of(node->type);
    const Register to = result_register(node, SCRATCH);
    if (node->op == IR_mul) {
        x86_op(&g->as, X86_IMUL_IMMEDIATE | width, to, as_operand(g, x, SCRATCH));
        x86_bytes(&g->as, (uint32_t)y, sizeof y);
    } else if (node->op == IR_add && location_of(x) != to) {
        x86_op(&g->as, X86_LEA | width, to, x86_memory(in_register(g, x, SCRATCH), y));
    } else {
        load_into(g, to, x);
        x86_alu_immediate(&g->as, alu, width, x86_register(to), y);
    }
    finish_result(g, node, to);
}

static void generate_binary(Generator *g, const IrNode *node, Alu alu) {
    const IrNode *x = node->inputs[0], *y = node->inputs[1];
    if (is_immediate(y, node->type)) {
        generate_with_immediate(g, node, alu);
        return;
    }
    Register to = result_register(node, SCRATCH);
    if (location_of(y) == to && node->op != IR_sub) {
        y = x;
        x = node->inputs[1];
    } else if (location_of(y) == to) {
        to = SCRATCH;
    }
    load_into(g, to, x);
    const X86Operand operand = as_operand(g, y, SECOND_SCRATCH);
    if (node->op == IR_mul) {
        x86_op(&g->as, X86_IMUL | width_of(node->type), to, operand);
    } else {
        x86_alu(&g->as, alu, width_of(node->type), to, operand);
    }
    finish_result(g, node, to);
}

static void generate_shift(Generator *g, const IrNode *node, uint32_t kind, X86Opcode by_register) {
    const X86Opcode width = width_of(node->type);
    const Register to = result_register(node, SCRATCH);
    if (ir_is_constant(node->inputs[1])) {
        load_into(g, to, node->inputs[0]);
        x86_shift(&g->as, kind, width, to, (uint32_t)node->inputs[1]->constant & (width ? 63 : 31));
    } else {
        const Register count = in_register(g, node->inputs[1], SECOND_SCRATCH);
        x86_vex(&g->as, by_register | width, to, count, as_operand(g, node->inputs[0], SCRATCH));
    }
    finish_result(g, node, to);
}

static void generate_division(Generator *g, const IrNode *node) {
    const X86Opcode width = width_of(node->type);
    X86Operand divisor = as_operand(g, node->inputs[1], RAX);
    if (x86_operand_uses(divisor, RAX)) {
        save_register(&g->as, RAX);
        divisor = saved_word(RAX);
    }
    load_into(g, RAX, node->inputs[0]);
    if (width) x86_bytes(&g->as, X86_REX_W, 1);
    x86_bytes(&g->as, X86_SIGN_EXTEND, 1);
    x86_op(&g->as, X86_UNARY | width, UNARY_IDIV, divisor);
    finish_result(g, node, node->op == IR_div ? RAX : RDX);
}

static void generate_unary(Generator *g, const IrNode *node, X86Opcode opcode) {
    const Register to = result_register(node, SCRATCH);
    x86_op(&g->as, opcode, to, as_operand(g, node->inputs[0], SCRATCH));
    finish_result(g, node, to);
}

static void generate_reversal(Generator *g, const IrNode *node) {
    const Register r = result_register(node, SCRATCH);
    load_into(g, r, node->inputs[0]);
    x86_reverse_bytes(&g->as, width_of(node->type), r);
    finish_result(g, node, r);
}

// Of two NaNs the first is the result, as in the interpreter, so the operands are never swapped.
static void generate_on_floats(Generator *g, const IrNode *node, X86Opcode opcode) {
    const Register to = result_register(node, FLOAT_SCRATCH), x = in_register(g, node->inputs[0], FLOAT_SCRATCH);
    const X86Operand y = node->input_count > 1 ? as_operand(g, node->inputs[1], SECOND_FLOAT_SCRATCH) : x86_register(x);
    x86_vex(&g->as, opcode | float_prefix(node->type), to, x, y);
    finish_result(g, node, to);
}

static void generate_conversion(Generator *g, const IrNode *node) {
    const IrType from = (IrType)node->constant;
    const X86Operand x = as_operand(g, node->inputs[0], ir_type_is_float(from) ? SECOND_FLOAT_SCRATCH : SCRATCH);
    const Register to = result_register(node, node->op == IR_truncate ? SCRATCH : FLOAT_SCRATCH);
    if (node->op == IR_truncate) {
        x86_vex(&g->as, VEX_TRUNCATE | float_prefix(from) | width_of(node->type), to, NO_REGISTER, x);
    } else {
        // The bits above the result come from there.
        x86_vex(&g->as, VEX_XOR, FLOAT_SCRATCH, FLOAT_SCRATCH, x86_register(FLOAT_SCRATCH));
        const X86Opcode opcode = node->op == IR_to_float ? VEX_FROM_INTEGER | float_prefix(node->type) | width_of(from)
                                                         : VEX_RESIZE | float_prefix(from);
        x86_vex(&g->as, opcode, to, FLOAT_SCRATCH, x);
    }
    finish_result(g, node, to);
}

void generate_arithmetic(Generator *g, const IrNode *node) {
    switch (node->op) {
    case IR_add:
    case IR_mul: generate_binary(g, node, ALU_ADD); break;
    case IR_sub: generate_binary(g, node, ALU_SUB); break;
    case IR_and: generate_binary(g, node, ALU_AND); break;
    case IR_or: generate_binary(g, node, ALU_OR); break;
    case IR_xor: generate_binary(g, node, ALU_XOR); break;
    case IR_shl: generate_shift(g, node, SHIFT_LEFT, VEX_SHLX); break;
    case IR_sar: generate_shift(g, node, SHIFT_SIGNED, VEX_SARX); break;
    case IR_shr: generate_shift(g, node, SHIFT_RIGHT, VEX_SHRX); break;
    case IR_div:
    case IR_rem: generate_division(g, node); break;
    case IR_narrow: generate_unary(g, node, loading_opcode(node->type)); break;
    case IR_widen: generate_unary(g, node, X86_MOVSXD); break;
    case IR_reverse_bytes: generate_reversal(g, node); break;
    case IR_count_ones: generate_unary(g, node, X86_POPCNT | width_of(node->type)); break;
    case IR_leading_zeros: generate_unary(g, node, X86_LZCNT | width_of(node->type)); break;
    case IR_trailing_zeros: generate_unary(g, node, X86_TZCNT | width_of(node->type)); break;
    case IR_fadd: generate_on_floats(g, node, VEX_ADD); break;
    case IR_fsub: generate_on_floats(g, node, VEX_SUB); break;
    case IR_fmul: generate_on_floats(g, node, VEX_MUL); break;
    case IR_fdiv: generate_on_floats(g, node, VEX_DIV); break;
    case IR_fsqrt: generate_on_floats(g, node, VEX_SQRT); break;
    case IR_resize_float:
    case IR_truncate:
    case IR_to_float: generate_conversion(g, node); break;
    default: UNREACHABLE("%s is no arithmetic", ir_op_info[node->op].name);
    }
}

// An unordered comparison sets the flags as "below and equal" does, so y is compared with x.
static void test_floats(Generator *g, const IrNode *node, IrTest test, Label label) {
    static const JumpCondition conditions[] = {
        [TEST_EQ] = IF_EQUAL,     [TEST_NE] = IF_NOT_EQUAL, [TEST_LT] = IF_ABOVE,
        [TEST_GE] = IF_NOT_ABOVE, [TEST_LE] = IF_NOT_BELOW, [TEST_GT] = IF_BELOW};
    const Register y = in_register(g, node->inputs[1], FLOAT_SCRATCH);
    x86_vex(&g->as, VEX_COMPARE | (node->type == F64 ? PREFIX_66 : 0), y, NO_REGISTER,
            as_operand(g, node->inputs[0], SECOND_FLOAT_SCRATCH));
    const Label after = x86_label(&g->as);
    if (test <= TEST_NE) x86_jump(&g->as, IF_PARITY, test == TEST_EQ ? after : label);
    x86_jump(&g->as, conditions[test], label);
    x86_bind(&g->as, after);
}

static void compare_integers(Generator *g, const IrNode *node) {
    enum { COMPARE_WITH_REGISTER = 0x39 };
    Assembler *as = &g->as;
    const IrNode *x = node->inputs[0], *y = node->inputs[1];
    const X86Opcode width = width_of(node->type);
    const bool is_and = node->test >= TEST_DISJOINT;
    if (y == g->deferred_load) {
        const X86Operand right = address_of(g, y);
        x86_op(as, (is_and ? X86_TEST : ALU_CMP << 3 | 3) | width, in_register(g, x, SECOND_SCRATCH), right);
        return;
    }
    const X86Operand left = as_operand(g, x, SCRATCH);
    if (!is_immediate(y, node->type)) {
        x86_op(as, (is_and ? X86_TEST : COMPARE_WITH_REGISTER) | width, in_register(g, y, SECOND_SCRATCH), left);
    } else if (is_and) {
        x86_op(as, X86_UNARY | width, UNARY_TEST, left);
        x86_bytes(as, (uint64_t)y->constant, sizeof(int32_t));
    } else if (y->constant == 0 && left.kind == IN_REGISTER) {
        x86_op(as, X86_TEST | width, left.base, left);
    } else {
        x86_alu_immediate(as, ALU_CMP, width, left, (int32_t)y->constant);
    }
}

void generate_test(Generator *g, const IrNode *node, IrTest test, Label label) {
    static const JumpCondition conditions[] = {IF_EQUAL,   IF_NOT_EQUAL,   IF_LESS,  IF_NOT_LESS,
                                               IF_GREATER, IF_NOT_GREATER, IF_BELOW, IF_NOT_BELOW,
                                               IF_ABOVE,   IF_NOT_ABOVE,   IF_EQUAL, IF_NOT_EQUAL};
    if (ir_type_is_float(node->type)) {
        test_floats(g, node, test, label);
        return;
    }
    compare_integers(g, node);
    x86_jump(&g->as, conditions[test], label);
}
