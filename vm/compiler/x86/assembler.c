#include "vm/compiler/x86/assembler.h"

#include <string.h>
#include <sys/param.h>

#include "support/containers.h"
#include "support/fatal.h"

enum { LONGEST_INSTRUCTION = 16, REX = 0x40 };
enum { NO_OFFSET = 0x00, BYTE_OFFSET = 0x40, FULL_OFFSET = 0x80, REGISTER_MODE = 0xc0, HAS_SIB = 4, NO_BASE = 5 };

void assembler_free(Assembler *as) {
    free(as->bytes);
    arrfree(as->labels);
    arrfree(as->fixups);
    arrfree(as->literals);
}

static inline void make_room(Assembler *as) {
    enum { FIRST_CAPACITY = 16 * 1024 };
    if (LIKELY(as->size + 2 * LONGEST_INSTRUCTION <= as->capacity)) return;
    as->capacity = MAX(2 * as->capacity, FIRST_CAPACITY);
    as->bytes = memory_resize(as->bytes, as->capacity);
}

static inline void put(Assembler *as, uint64_t value, uint32_t count) {
    memcpy(as->bytes + as->size, &value, sizeof value);
    as->size += count;
}

void x86_bytes(Assembler *as, uint64_t value, uint32_t count) {
    make_room(as);
    put(as, value, count);
}

Label x86_label(Assembler *as) {
    arrput(as->labels, -1);
    return (Label)arrlen(as->labels) - 1;
}

void x86_bind(Assembler *as, Label label) { as->labels[label] = (int32_t)as->size; }

void x86_align(Assembler *as, uint32_t alignment) {
    static const uint64_t nops[] = {0,          0x90,         0x9066,           0x001f0f,          0x00401f0f,
                                    0x00441f0f, 0x00441f0f66, 0x00000000801f0f, 0x0000000000841f0f};
    for (uint32_t gap; (gap = MIN(-as->size % alignment, COUNT_OF(nops) - 1));) x86_bytes(as, nops[gap], gap);
}

X86Operand x86_literal(Assembler *as, uint64_t bits) {
    for (ptrdiff_t i = 0; i < arrlen(as->literals); i++) {
        if (as->literals[i].bits == bits) return x86_at(as->literals[i].label);
    }
    const Label label = x86_label(as);
    arrput(as->literals, ((Literal){bits, label}));
    return x86_at(label);
}

void x86_distance(Assembler *as, uint32_t from, Label label) {
    arrput(as->fixups, ((Fixup){as->size, from, label}));
    x86_bytes(as, 0, sizeof(int32_t));
}

uint32_t assembler_finish(Assembler *as) {
    const uint32_t code_size = as->size;
    x86_align(as, sizeof(uint64_t));
    for (ptrdiff_t i = 0; i < arrlen(as->literals); i++) {
        x86_bind(as, as->literals[i].label);
        x86_bytes(as, as->literals[i].bits, sizeof(uint64_t));
    }
    for (const Fixup *fixup = as->fixups; fixup < arrend(as->fixups); fixup++) {
        ASSERT(as->labels[fixup->label] >= 0, "label %d is not bound", fixup->label);
        const int32_t distance = as->labels[fixup->label] - (int32_t)fixup->from;
        memcpy(as->bytes + fixup->at, &distance, sizeof distance);
    }
    return code_size;
}

static inline uint32_t low_bits(uint32_t r) { return r & 7; }
// NO_REGISTER has 0.
static inline uint32_t high_bit(uint32_t r) { return r >> 3 & 1; }

// The R, X and B of a REX prefix.
static inline uint32_t high_bits(uint32_t r, X86Operand operand) {
    return high_bit(r) << 2 | high_bit(operand.index) << 1 | high_bit(operand.base);
}

static inline void put_operands(Assembler *as, uint32_t r, X86Operand operand) {
    const uint32_t named = low_bits(r) << 3, base = low_bits(operand.base);
    if (operand.kind == IN_REGISTER) {
        put(as, REGISTER_MODE | named | base, 1);
    } else if (operand.kind == AT_LABEL) {
        put(as, named | NO_BASE, 1);
        x86_distance(as, as->size + sizeof(int32_t), operand.offset);
    } else {
        const uint32_t mode = operand.offset == 0 && base != NO_BASE     ? NO_OFFSET
                              : operand.offset == (int8_t)operand.offset ? BYTE_OFFSET
                                                                         : FULL_OFFSET;
        const bool has_index = operand.index != NO_REGISTER;
        put(as, mode | named | (has_index ? HAS_SIB : base), 1);
        if (has_index || base == HAS_SIB)
            put(as, (uint32_t)operand.scale << 6 | (has_index ? low_bits(operand.index) : RSP) << 3 | base, 1);
        put(as, (uint32_t)operand.offset, mode == NO_OFFSET ? 0 : mode == BYTE_OFFSET ? 1 : sizeof(int32_t));
    }
}

static inline uint32_t map_of(X86Opcode opcode) { return opcode / MAP_0F % 4; }
static inline uint32_t prefix_of(X86Opcode opcode) { return opcode / PREFIX_66 % 4; }

void x86_op(Assembler *as, X86Opcode opcode, uint32_t register_or_extension, X86Operand operand) {
    enum { REX_W = 8, ESCAPE = 0x0f };
    static const uint8_t prefixes[] = {0, 0x66, 0xf3, 0xf2};
    make_room(as);
    put(as, prefixes[prefix_of(opcode)], prefix_of(opcode) != 0);
    const uint32_t rex = high_bits(register_or_extension, operand) | (opcode & WIDE ? REX_W : 0);
    put(as, REX | rex, rex || opcode & BYTE_REGISTER);
    put(as, ESCAPE, map_of(opcode) != 0);
    put(as, opcode, 1);
    put_operands(as, register_or_extension, operand);
}

void x86_vex(Assembler *as, X86Opcode opcode, Register first, Register second, X86Operand third) {
    enum { LONG_VEX = 0xc4, SHORT_VEX = 0xc5, X_AND_B = 3 };
    make_room(as);
    const uint32_t high = high_bits(first, third), tail = (~second & 15) << 3 | prefix_of(opcode);
    if (high & X_AND_B || opcode & WIDE || (opcode & MAP_0F38)) {
        put(as, LONG_VEX, 1);
        put(as, (~high & 7) << 5 | map_of(opcode), 1);
        put(as, (opcode & WIDE ? 0x80 : 0) | tail, 1);
    } else {
        put(as, SHORT_VEX, 1);
        put(as, (~high & 4) << 5 | tail, 1);
    }
    put(as, opcode, 1);
    put_operands(as, first, third);
}

void x86_alu_immediate(Assembler *as, Alu alu, X86Opcode width, X86Operand to, int32_t immediate) {
    enum { WITH_FULL = 0x81, WITH_BYTE = 0x83 };
    const bool is_small = immediate == (int8_t)immediate;
    x86_op(as, (is_small ? WITH_BYTE : WITH_FULL) | width, alu, to);
    put(as, (uint32_t)immediate, is_small ? 1 : sizeof immediate);
}

void x86_shift(Assembler *as, uint32_t kind, X86Opcode width, Register r, uint32_t count) {
    x86_op(as, X86_SHIFT | width, kind, x86_register(r));
    put(as, count, 1);
}

void x86_reverse_bytes(Assembler *as, X86Opcode width, Register r) {
    enum { BSWAP = 0xc80f };
    x86_bytes(as, (width ? X86_REX_W : REX) | high_bit(r), 1);
    put(as, BSWAP | low_bits(r) << 8, 2);
}

void x86_set(Assembler *as, Register r, int64_t value) {
    enum { MOVE_IMMEDIATE = 0xb8 };
    const bool is_unsigned = value == (uint32_t)value;
    if (!is_unsigned && fits_32_bits(value)) {
        x86_op(as, X86_STORE_IMMEDIATE | WIDE, 0, x86_register(r));
        put(as, (uint64_t)value, sizeof(int32_t));
        return;
    }
    make_room(as);
    put(as, (is_unsigned ? REX : X86_REX_W) | high_bit(r), !is_unsigned || high_bit(r));
    put(as, MOVE_IMMEDIATE | low_bits(r), 1);
    put(as, (uint64_t)value, is_unsigned ? sizeof(uint32_t) : sizeof value);
}

void x86_jump(Assembler *as, JumpCondition condition, Label label) {
    enum { SHORT_IF = 0x70, SHORT_JUMP = 0xeb, NEAR_IF = 0x800f, NEAR_JUMP = 0xe9, SHORT_SIZE = 2 };
    make_room(as);
    const int32_t back = as->labels[label] - (int32_t)(as->size + SHORT_SIZE);
    if (as->labels[label] >= 0 && back >= INT8_MIN) {
        put(as, condition == ALWAYS ? SHORT_JUMP : SHORT_IF | condition, 1);
        put(as, (uint32_t)back, 1);
        return;
    }
    put(as, condition == ALWAYS ? NEAR_JUMP : NEAR_IF | condition << 8, condition == ALWAYS ? 1 : 2);
    x86_distance(as, as->size + sizeof(int32_t), label);
}
