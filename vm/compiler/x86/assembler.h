// Encoding the few forms of x86-64 instruction that the compiler needs. The code may be copied to any address that is a
// multiple of CODE_ALIGNMENT.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CODE_ALIGNMENT = 32 };

// clang-format off
typedef enum {
    RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15,
    XMM0, XMM14 = XMM0 + 14, XMM15, REGISTER_COUNT,
    NO_REGISTER = REGISTER_COUNT,
} Register;

typedef enum {
    IF_OVERFLOW, IF_NO_OVERFLOW, IF_BELOW, IF_NOT_BELOW, IF_EQUAL, IF_NOT_EQUAL, IF_NOT_ABOVE, IF_ABOVE,
    IF_SIGN, IF_NO_SIGN, IF_PARITY, IF_NO_PARITY, IF_LESS, IF_NOT_LESS, IF_NOT_GREATER, IF_GREATER,
    ALWAYS,
} JumpCondition; // flipping the low bit negates one
// clang-format on

typedef int32_t Label;

// A register, memory at base + (index << scale) + offset, or the memory at a label.
typedef struct {
    enum { IN_REGISTER, IN_MEMORY, AT_LABEL } kind : 8;
    Register base : 8, index : 8;
    uint8_t scale;
    int32_t offset; // or the label
} X86Operand;

static inline X86Operand x86_register(Register r) { return (X86Operand){IN_REGISTER, r, NO_REGISTER, 0, 0}; }
static inline X86Operand x86_indexed(Register base, Register index, uint8_t scale, int32_t offset) {
    return (X86Operand){IN_MEMORY, base, index, scale, offset};
}
static inline X86Operand x86_memory(Register base, int32_t offset) { return x86_indexed(base, NO_REGISTER, 0, offset); }
static inline X86Operand x86_at(Label label) { return (X86Operand){AT_LABEL, NO_REGISTER, NO_REGISTER, 0, label}; }
static inline bool x86_operand_uses(X86Operand operand, Register r) { return operand.base == r || operand.index == r; }

// An opcode is its last byte, and these.
enum {
    MAP_0F = 1 << 8,
    MAP_0F38 = 2 << 8,
    PREFIX_66 = 1 << 10,
    PREFIX_F3 = 2 << 10,
    PREFIX_F2 = 3 << 10,
    WIDE = 1 << 12,          // 64 bits
    BYTE_REGISTER = 1 << 13, // it names the low byte of one
};
typedef uint32_t X86Opcode;

enum {
    X86_MOVSXD = 0x63 | WIDE,
    X86_IMUL_IMMEDIATE = 0x69,
    X86_TEST = 0x85,
    X86_STORE_BYTE = 0x88 | BYTE_REGISTER,
    X86_STORE = 0x89,
    X86_LOAD = 0x8b,
    X86_LEA = 0x8d,
    X86_POP = 0x8f,
    X86_SHIFT = 0xc1,
    X86_STORE_BYTE_IMMEDIATE = 0xc6,
    X86_STORE_IMMEDIATE = 0xc7,
    X86_UNARY = 0xf7,
    X86_INDIRECT = 0xff,
    X86_CMOVE = MAP_0F | 0x44,
    X86_IMUL = MAP_0F | 0xaf,
    X86_MOVZX_BYTE = MAP_0F | 0xb6 | BYTE_REGISTER,
    X86_MOVZX_WORD = MAP_0F | 0xb7,
    X86_MOVSX_BYTE = MAP_0F | 0xbe | BYTE_REGISTER,
    X86_MOVSX_WORD = MAP_0F | 0xbf,
    X86_POPCNT = PREFIX_F3 | MAP_0F | 0xb8,
    X86_TZCNT = PREFIX_F3 | MAP_0F | 0xbc,
    X86_LZCNT = PREFIX_F3 | MAP_0F | 0xbd,
    // For x86_vex. Those with no prefix take one by their type.
    VEX_STORE_128 = MAP_0F | 0x11,
    VEX_COPY = MAP_0F | 0x28,
    VEX_FROM_INTEGER = MAP_0F | 0x2a,
    VEX_TRUNCATE = MAP_0F | 0x2c,
    VEX_COMPARE = MAP_0F | 0x2e,
    VEX_SQRT = MAP_0F | 0x51,
    VEX_XOR = MAP_0F | 0x57,
    VEX_ADD = MAP_0F | 0x58,
    VEX_MUL = MAP_0F | 0x59,
    VEX_RESIZE = MAP_0F | 0x5a,
    VEX_SUB = MAP_0F | 0x5c,
    VEX_DIV = MAP_0F | 0x5e,
    VEX_LOAD_BITS = PREFIX_66 | MAP_0F | 0x6e,
    VEX_STORE_BITS = PREFIX_66 | MAP_0F | 0x7e,
    VEX_SHLX = PREFIX_66 | MAP_0F38 | 0xf7,
    VEX_SARX = PREFIX_F3 | MAP_0F38 | 0xf7,
    VEX_SHRX = PREFIX_F2 | MAP_0F38 | 0xf7,
};

// What some opcodes take in place of a register.
enum { SHIFT_LEFT = 4, SHIFT_RIGHT = 5, SHIFT_SIGNED = 7 };
enum { UNARY_TEST = 0, UNARY_IDIV = 7 };
enum { INDIRECT_CALL = 2, INDIRECT_JUMP = 4, INDIRECT_PUSH = 6 };
typedef enum { ALU_ADD = 0, ALU_OR = 1, ALU_AND = 4, ALU_SUB = 5, ALU_XOR = 6, ALU_CMP = 7 } Alu;

enum { X86_SIGN_EXTEND = 0x99, X86_RET = 0xc3, X86_REX_W = 0x48 }; // for x86_bytes

typedef struct {
    uint32_t at, from; // the 32 bits at `at` get the distance from `from`
    Label label;
} Fixup;

typedef struct {
    uint64_t bits;
    Label label;
} Literal;

typedef struct {
    uint8_t *bytes;
    uint32_t size, capacity;
    int32_t *labels; // growable arrays; a label is -1 until bound
    Fixup *fixups;
    Literal *literals;
} Assembler;

void assembler_free(Assembler *as);
// Appends the literals, and fills in the distances. Returns the size without the literals.
uint32_t assembler_finish(Assembler *as);

Label x86_label(Assembler *as);
void x86_bind(Assembler *as, Label label);
void x86_align(Assembler *as, uint32_t alignment);
// Eight bytes that lie after the code. An instruction that reads them must have no immediate.
X86Operand x86_literal(Assembler *as, uint64_t bits);
// Little-endian.
void x86_bytes(Assembler *as, uint64_t value, uint32_t count);
void x86_distance(Assembler *as, uint32_t from, Label label);

void x86_op(Assembler *as, X86Opcode opcode, uint32_t register_or_extension, X86Operand operand);
// `second` is NO_REGISTER if the instruction has only two operands.
void x86_vex(Assembler *as, X86Opcode opcode, Register first, Register second, X86Operand third);

// `width` is WIDE or 0.
static inline void x86_alu(Assembler *as, Alu alu, X86Opcode width, Register to, X86Operand from) {
    x86_op(as, (X86Opcode)alu << 3 | 3 | width, to, from);
}
void x86_alu_immediate(Assembler *as, Alu alu, X86Opcode width, X86Operand to, int32_t immediate);
void x86_shift(Assembler *as, uint32_t kind, X86Opcode width, Register r, uint32_t count);
void x86_reverse_bytes(Assembler *as, X86Opcode width, Register r);
// It leaves the flags alone.
void x86_set(Assembler *as, Register r, int64_t value);
void x86_jump(Assembler *as, JumpCondition condition, Label label);

static inline void x86_load(Assembler *as, Register to, X86Operand from) {
    if (from.kind != IN_REGISTER || from.base != to) x86_op(as, X86_LOAD | WIDE, to, from);
}
static inline void x86_store(Assembler *as, X86Operand to, Register from) { x86_op(as, X86_STORE | WIDE, from, to); }
static inline void x86_lea(Assembler *as, Register to, X86Operand address) { x86_op(as, X86_LEA | WIDE, to, address); }
static inline void x86_indirect(Assembler *as, uint32_t kind, X86Operand operand) {
    x86_op(as, X86_INDIRECT, kind, operand);
}
static inline bool fits_32_bits(int64_t value) { return value == (int32_t)value; }
