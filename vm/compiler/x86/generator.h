// What the files that turn nodes into instructions share. A value may lie anywhere, and each node gets by with the
// scratch registers.
#pragma once

#include "vm/compiler/x86/convention.h"

typedef struct {
    const IrNode *node;
    Label label;
} JumpTable;

typedef struct {
    Assembler as;
    IrGraph *graph;
    const Linkage *linkage;
    Label *block_labels; // by number
    IrExit **exits;      // growable arrays
    JumpTable *tables;
    const IrNode *deferred_load; // one that the next node does as its operand
} Generator;

static inline X86Opcode width_of(IrType type) { return type == I64 || type == F64 ? WIDE : 0; }

// Gives an int, or a long.
static inline X86Opcode loading_opcode(IrType type) {
    static const X86Opcode narrow[] = {X86_MOVSX_BYTE, X86_MOVZX_BYTE, X86_MOVSX_WORD, X86_MOVZX_WORD};
    return type < I32 ? narrow[type] : X86_LOAD | width_of(type);
}

// ---- values.c

// NO_LOCATION for a constant.
Location location_of(const IrNode *value);
bool is_immediate(const IrNode *value, IrType type);

void load_into(Generator *g, Register to, const IrNode *value);
// These use the scratch register only if the value does not lie in a suitable place. It also says which bank is wanted.
Register in_register(Generator *g, const IrNode *value, Register scratch);
X86Operand as_operand(Generator *g, const IrNode *value, Register scratch);
// That of a load or a store. It may use SCRATCH, and spoil SECOND_SCRATCH.
X86Operand address_of(Generator *g, const IrNode *node);

// Where to compute a node, and what follows that.
Register result_register(const IrNode *node, Register scratch);
void finish_result(Generator *g, const IrNode *node, Register r);

typedef struct {
    Location to, from;
    int64_t constant; // if it is from NO_LOCATION
} Move;

static inline Move move_of(Location to, const IrNode *value) { return (Move){to, location_of(value), value->constant}; }
// As if all at once. Spoils the array.
void move_all(Generator *g, Move *moves, uint32_t count);

// ---- Each of these takes the nodes of its file.

void generate_arithmetic(Generator *g, const IrNode *node);
void generate_memory(Generator *g, const IrNode *node);
void generate_call(Generator *g, const IrNode *node);
void generate_prologue(Generator *g, Label refused);
// Goes to the label if the node's inputs pass the test.
void generate_test(Generator *g, const IrNode *node, IrTest test, Label label);
