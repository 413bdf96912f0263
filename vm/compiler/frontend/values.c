// Making nodes, and folding them where their inputs allow.
#include "vm/compiler/frontend/builder.h"

static int64_t signed_value(IrType type, int64_t bits) { return type == I32 ? (int32_t)bits : bits; }

static uint64_t folded(IrOp op, IrType type, uint64_t x, uint64_t y) {
    const uint64_t count = y & (type == I32 ? 31 : 63);
    const int64_t left = signed_value(type, (int64_t)x), right = signed_value(type, (int64_t)y);
    switch (op) {
    case IR_add: return x + y;
    case IR_sub: return x - y;
    case IR_mul: return x * y;
    case IR_and: return x & y;
    case IR_or: return x | y;
    case IR_xor: return x ^ y;
    case IR_shl: return x << count;
    case IR_shr: return x >> count;
    case IR_sar: return (uint64_t)(left >> count);
    default: return right == 0 || right == -1 ? 0 : (uint64_t)(op == IR_div ? left / right : left % right);
    }
}

static bool commutes(IrOp op) { return op == IR_add || (op >= IR_mul && op <= IR_xor); }

IrNode *compute(Builder *b, IrOp op, IrType type, IrNode *x, IrNode *y) {
    if (ir_is_constant(x) && ir_is_constant(y)) {
        const uint64_t bits = folded(op, type, (uint64_t)x->constant, (uint64_t)y->constant);
        return constant(b, type == I32 ? (uint32_t)bits : (int64_t)bits);
    }
    if (ir_is_constant(x) && commutes(op)) return compute(b, op, type, y, x);
    if (!ir_is_constant(y)) return ADD_NODE(b, op, type, x, y);
    if (y->constant == 0 && op <= IR_shr) return op == IR_mul || op == IR_and ? y : x;
    if (op == IR_mul && __builtin_popcountll((uint64_t)y->constant) == 1)
        return compute(b, IR_shl, type, x, constant(b, __builtin_ctzll((uint64_t)y->constant)));
    return ADD_NODE(b, op, type, x, y);
}

static int32_t narrowed(IrType type, int64_t bits) {
    switch (type) {
    case I8: return (int8_t)bits; // NOLINT(bugprone-signed-char-misuse)
    case U8: return (uint8_t)bits;
    case I16: return (int16_t)bits;
    case U16: return (uint16_t)bits;
    default: return (int32_t)bits;
    }
}

IrNode *compute_unary(Builder *b, IrOp op, IrType type, IrNode *x) {
    if (op == IR_widen && ir_is_constant(x)) return constant(b, (int32_t)x->constant);
    if (op == IR_narrow && ir_is_constant(x)) return int_constant(b, narrowed(type, x->constant));
    if (op == IR_narrow && x->op == IR_load && x->type == type) return x;
    if (op == IR_narrow && x->op == IR_widen && type == I32) return x->inputs[0];
    if (op == IR_encode && x->op == IR_decode) return x->inputs[0];
    if (op == IR_encode && ir_is_constant(x)) return x;
    return ADD_NODE(b, op, type, x);
}

IrNode *call_function(Builder *b, IrType type, uintptr_t function, IrNode *const *arguments, uint32_t count) {
    IrNode *call = ir_append(b->graph, b->path->block, IR_call_c, type, arguments, count);
    call->constant = (int64_t)function;
    return call;
}

Address address_of_element(IrNode *base, uint32_t offset, IrNode *index, uint8_t scale) {
    const bool folds = ir_is_constant(index) && (uint64_t)index->constant <= UINT16_MAX;
    if (folds) return address_at(base, offset + ((uint32_t)index->constant << scale));
    return (Address){base, index, scale, (int32_t)offset};
}

IrNode *access_at(Builder *b, IrOp op, IrType type, Address address, IrNode *stored) {
    IrNode *const inputs[] = {address.base, address.index, stored};
    IrNode *node = ir_append(b->graph, b->path->block, op, type, inputs, stored ? 3 : 2);
    node->scale = address.scale;
    node->constant = address.offset;
    return node;
}
