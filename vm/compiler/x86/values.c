// Getting values from where they lie, and putting them there.
#include "vm/compiler/x86/generator.h"

#include "support/fatal.h"

static const Location integers[] = {RCX, RSI, RDI, R8, R9, R10, R11, RBP, R12, R13};
static const Location lasting_integers[] = {RBP, R12, R13, R11, R10, R9, R8, RDI, RSI, RCX};
static const Location floats[] = {XMM0,     XMM0 + 1, XMM0 + 2, XMM0 + 3,  XMM0 + 4,  XMM0 + 5,  XMM0 + 6,
                                  XMM0 + 7, XMM0 + 8, XMM0 + 9, XMM0 + 10, XMM0 + 11, XMM0 + 12, XMM0 + 13};

const Target target_locations = {.integers = {integers, COUNT_OF(integers)},
                                 .floats = {floats, COUNT_OF(floats)},
                                 .lasting_integers = {lasting_integers, COUNT_OF(lasting_integers)},
                                 .first_spill = REGISTER_COUNT,
                                 .count = LOCATION_COUNT};

Location location_of(const IrNode *value) {
    return value->op != IR_fixed ? value->location : value->constant == FIXED_SLOTS ? SLOTS : THREAD;
}

bool is_immediate(const IrNode *value, IrType type) {
    return ir_is_constant(value) && (!width_of(type) || fits_32_bits(value->constant));
}

static bool is_spill(Location location) { return location >= REGISTER_COUNT && location != NO_LOCATION; }
static X86Operand operand_at(Location location) {
    return is_spill(location) ? saved_word(location) : x86_register(location);
}

static void set_constant(Assembler *as, Location to, int64_t bits) {
    if (is_float_register(to) && bits == 0) {
        x86_vex(as, VEX_XOR, to, to, x86_register(to));
    } else if (is_float_register(to)) {
        x86_vex(as, VEX_LOAD_BITS | WIDE, to, NO_REGISTER, x86_literal(as, (uint64_t)bits));
    } else if (is_spill(to)) {
        x86_set(as, SECOND_SCRATCH, bits);
        x86_store(as, saved_word(to), SECOND_SCRATCH);
    } else {
        x86_set(as, to, bits);
    }
}

// It leaves the flags alone, and needs SECOND_SCRATCH only on the way to a spill.
static void move_one(Assembler *as, Move move) {
    const Location to = move.to, from = move.from;
    if (to == from) return;
    if (from == NO_LOCATION) {
        set_constant(as, to, move.constant);
    } else if (is_float_register(to)) {
        x86_vex(as, is_float_register(from) ? VEX_COPY : VEX_LOAD_BITS | WIDE, to, NO_REGISTER, operand_at(from));
    } else if (is_float_register(from)) {
        x86_vex(as, VEX_STORE_BITS | WIDE, from, NO_REGISTER, operand_at(to));
    } else if (!is_spill(to)) {
        x86_load(as, to, operand_at(from));
    } else {
        if (is_spill(from)) x86_load(as, SECOND_SCRATCH, saved_word(from));
        x86_store(as, saved_word(to), is_spill(from) ? SECOND_SCRATCH : from);
    }
}

static bool is_still_read(const Move *moves, uint32_t count, Location location) {
    for (uint32_t i = 0; i < count; i++) {
        if (moves[i].from == location) return true;
    }
    return false;
}

void move_all(Generator *g, Move *moves, uint32_t count) {
    while (count > 0) {
        const uint32_t before = count;
        for (uint32_t i = count; i-- > 0;) {
            if (moves[i].to != moves[i].from && is_still_read(moves, count, moves[i].to)) continue;
            move_one(&g->as, moves[i]);
            moves[i] = moves[--count];
        }
        if (count < before) continue;
        const Location blocked = moves[0].to; // only circles are left
        move_one(&g->as, (Move){.to = SCRATCH, .from = blocked});
        for (uint32_t i = 0; i < count; i++) {
            if (moves[i].from == blocked) moves[i].from = SCRATCH;
        }
    }
}

void load_into(Generator *g, Register to, const IrNode *value) { move_one(&g->as, move_of(to, value)); }

Register in_register(Generator *g, const IrNode *value, Register scratch) {
    const Location location = location_of(value);
    if (location < REGISTER_COUNT && is_float_register(location) == is_float_register(scratch)) return location;
    load_into(g, scratch, value);
    return scratch;
}

X86Operand as_operand(Generator *g, const IrNode *value, Register scratch) {
    if (value == g->deferred_load) return address_of(g, value);
    if (ir_is_constant(value) && is_float_register(scratch)) return x86_literal(&g->as, (uint64_t)value->constant);
    return is_spill(value->location) ? saved_word(value->location) : x86_register(in_register(g, value, scratch));
}

X86Operand address_of(Generator *g, const IrNode *node) {
    const Register base = in_register(g, node->inputs[0], SCRATCH);
    if (!node->inputs[1]) return x86_memory(base, (int32_t)node->constant);
    const Register index = in_register(g, node->inputs[1], base == SCRATCH ? SECOND_SCRATCH : SCRATCH);
    const X86Operand address = x86_indexed(base, index, node->scale, (int32_t)node->constant);
    if (index != SECOND_SCRATCH) return address;
    x86_lea(&g->as, SCRATCH, address);
    return x86_memory(SCRATCH, 0);
}

Register result_register(const IrNode *node, Register scratch) {
    const bool fits =
        node->location < REGISTER_COUNT && is_float_register(node->location) == is_float_register(scratch);
    return fits ? node->location : scratch;
}

void finish_result(Generator *g, const IrNode *node, Register r) {
    if (node->location != NO_LOCATION) move_one(&g->as, (Move){.to = node->location, .from = r});
}
