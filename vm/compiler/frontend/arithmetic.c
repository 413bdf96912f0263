// Arithmetic and conversions.
#include <math.h>

#include "vm/compiler/frontend/builder.h"
#include "vm/interpreter/arithmetic.h"

// For the rare ones, which C does.
static uint64_t computed_by_c(Operation operation, Value x, Value y) {
    switch (operation) {
    case DO_frem: return value_float(fmodf(x.f, y.f)).bits;
    case DO_drem: return value_double(fmod(x.d, y.d)).bits;
    case DO_f2i: return value_int(saturated_int(x.f)).bits;
    case DO_f2l: return value_long(saturated_long(x.f)).bits;
    case DO_d2i: return value_int(saturated_int(x.d)).bits;
    case DO_d2l: return value_long(saturated_long(x.d)).bits;
    case DO_lcmp: return value_int(compare_longs(x.j, y.j)).bits;
    case DO_fcmpl ... DO_fcmpg: return value_int(compare_floating(x.f, y.f, operation == DO_fcmpl ? -1 : 1)).bits;
    default: return value_int(compare_floating(x.d, y.d, operation == DO_dcmpl ? -1 : 1)).bits;
    }
}

// By a multiplication (Granlund and Montgomery, 1994). The divisor is 2 or more.
static IrNode *quotient_by_constant(Builder *b, IrNode *x, uint32_t divisor) {
    const int32_t shift = 31 + 32 - __builtin_clz(divisor - 1);
    IrNode *product =
        compute(b, IR_mul, I64, compute_unary(b, IR_widen, I64, x), constant(b, (INT64_C(1) << shift) / divisor + 1));
    IrNode *rounded_down = compute_unary(b, IR_narrow, I32, compute(b, IR_sar, I64, product, constant(b, shift)));
    return compute(b, IR_add, I32, rounded_down, compute(b, IR_shr, I32, x, constant(b, 31)));
}

static IrNode *divide(Builder *b, IrOp op, IrType type, IrNode *x, IrNode *y) {
    if (type == I32 && ir_is_constant(y) && (int32_t)y->constant >= 2) {
        IrNode *quotient = quotient_by_constant(b, x, (uint32_t)y->constant);
        return op == IR_div ? quotient : compute(b, IR_sub, I32, x, compute(b, IR_mul, I32, quotient, y));
    }
    IrNode *one = constant(b, 1);
    require(b, (Question){TEST_ABOVE, type, compute(b, IR_add, type, y, one), one}, EXIT_ROUTINE); // neither 0 nor -1
    return compute(b, op, type, x, y);
}

static IrNode *on_integers(Builder *b, Operation operation, IrNode *x) {
    static const IrOp ops[] = {IR_add, IR_sub, IR_mul, IR_div, IR_rem, IR_and, IR_or, IR_xor, IR_shl, IR_sar, IR_shr};
    const Cell *cell = current_cell(b);
    const IrType type = operation < DO_ladd ? I32 : I64;
    const IrOp op = ops[(operation - (type == I32 ? DO_iadd : DO_ladd)) / 2];
    IrNode *y = !arithmetic_has_constant(operation) ? slot_value(b, cell->c)
                : type == I32                       ? int_constant(b, cell->wide)
                                                    : constant(b, cell->wide);
    return op == IR_div || op == IR_rem ? divide(b, op, type, x, y) : compute(b, op, type, x, y);
}

static IrNode *conversion(Builder *b, IrOp op, IrType from, IrType to, IrNode *x) {
    IrNode *node = ADD_NODE(b, op, to, x);
    node->constant = from;
    return node;
}

static IrNode *truncation(Builder *b, Operation operation, IrType from, IrType to, IrNode *x) {
    IrNode *truncated = conversion(b, IR_truncate, from, to, x);
    IrNode *least = to == I32 ? int_constant(b, INT32_MIN) : constant(b, INT64_MIN);
    const Detour unfit = detour_begin(b, (Question){TEST_EQ, to, truncated, least}, RARELY);
    return detour_end(b, unfit, CALL_C(b, I64, computed_by_c, constant(b, operation), x, x), truncated);
}

static IrNode *on_one(Builder *b, Operation operation, IrNode *x) {
    switch (operation) {
    case DO_ineg: return compute(b, IR_sub, I32, constant(b, 0), x);
    case DO_lneg: return compute(b, IR_sub, I64, constant(b, 0), x);
    case DO_fneg: return compute(b, IR_xor, I32, x, int_constant(b, INT32_MIN));
    case DO_dneg: return compute(b, IR_xor, I64, x, constant(b, INT64_MIN));
    case DO_i2l: return compute_unary(b, IR_widen, I64, x);
    case DO_i2f: return conversion(b, IR_to_float, I32, F32, x);
    case DO_i2d: return conversion(b, IR_to_float, I32, F64, x);
    case DO_l2i: return compute_unary(b, IR_narrow, I32, x);
    case DO_l2f: return conversion(b, IR_to_float, I64, F32, x);
    case DO_l2d: return conversion(b, IR_to_float, I64, F64, x);
    case DO_f2i: return truncation(b, operation, F32, I32, x);
    case DO_f2l: return truncation(b, operation, F32, I64, x);
    case DO_f2d: return conversion(b, IR_resize_float, F32, F64, x);
    case DO_d2i: return truncation(b, operation, F64, I32, x);
    case DO_d2l: return truncation(b, operation, F64, I64, x);
    case DO_d2f: return conversion(b, IR_resize_float, F64, F32, x);
    default: return compute_unary(b, IR_narrow, operation == DO_i2b ? I8 : operation == DO_i2c ? U16 : I16, x);
    }
}

static IrNode *result_of(Builder *b, Operation operation, IrNode *x) {
    if (operation <= DO_lushr_constant) return on_integers(b, operation, x);
    if (operation >= DO_ineg && operation <= DO_i2s) return on_one(b, operation, x);
    IrNode *y = slot_value(b, current_cell(b)->c);
    switch (operation) {
    case DO_fadd ... DO_fdiv: return ADD_NODE(b, IR_fadd + (operation - DO_fadd), F32, x, y);
    case DO_dadd ... DO_ddiv: return ADD_NODE(b, IR_fadd + (operation - DO_dadd), F64, x, y);
    default: return CALL_C(b, I64, computed_by_c, constant(b, operation), x, y);
    }
}

void build_arithmetic(Builder *b, Operation operation) {
    const Cell *cell = current_cell(b);
    set_slot(b, cell->a, result_of(b, operation, slot_value(b, cell->b)));
}
