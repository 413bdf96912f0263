// Writing the cells of one method, while following its operand stack.
// Under the fast translation a load or a constant writes nothing: the stack remembers where the value lies, and the
// instruction that uses it reads it from there. Every value is in its own slot wherever control flow joins.
#pragma once

#include "support/containers.h"
#include "vm/classfile/flow.h"
#include "vm/interpreter/operations.h"

typedef enum { OPERAND_IN_PLACE, OPERAND_ALIAS, OPERAND_CONSTANT } OperandKind;

typedef struct {
    OperandKind kind;
    uint16_t slot; // of an alias: a local, or a lower slot of the stack
    uint64_t bits; // of a constant
} Operand;

// A jump whose target may not be written yet. `distance` is in a switch's table, or NULL for the cell's own.
typedef struct {
    uint32_t cell;
    int32_t target;
    int32_t *distance;
} PendingJump;

// A value of the operand stack that is not in its slot while a cell runs.
typedef struct {
    uint32_t cell;
    uint16_t slot;
    Operand operand;
} DeferredOperand;

// A cell that does the store after it too, and the slot that its result would otherwise have.
typedef struct {
    uint32_t cell;
    uint16_t slot;
} StoredResult;

// How a translation departs from its bytecode. All are growable arrays.
typedef struct {
    uint32_t *starts; // as in Emitter
    uint32_t *heads;  // the cells that can be jumped to
    int32_t *targets; // the instructions that are jumped to, in order
    DeferredOperand *deferred;
    StoredResult *stored;
} Outline;

typedef struct {
    Vm *vm;
    const Interpreter *interpreter;
    Method *method;
    const Body *body;
    const Flow *flow;
    Code code;   // all but its cells
    Cell *cells; // growable arrays
    PendingJump *jumps;
    uint32_t *starts; // the first cell of each instruction
    Operand *stack;
    int32_t depth;
    int32_t index;       // the instruction being translated
    int32_t point_depth; // how much of the stack an instruction written now still holds
    Outline *outline;    // to fill in, or NULL
} Emitter;

void emitter_start(Emitter *e, Vm *vm, Method *method, uint32_t local_slots, uint32_t stack_slots);
// Returns the finished translation, and frees the rest.
Code *emitter_finish(Emitter *e);

// Appends an instruction, valid until the next one is appended.
Cell *emit(Emitter *e, Operation operation);
// Appends a `link` with the cells and the reference map that `eventual` needs.
Cell *emit_unlinked(Emitter *e, Operation eventual);
// For code with no Body, and for the cells before a Body's first: the frame holds only the method's arguments, and if
// `result` is set a reference in the first slot of the stack.
Cell *emit_on_arguments(Emitter *e, Operation operation, bool result);
// Makes the last instruction, or an entry of its table, jump to an instruction of the Body.
void emit_jump_to(Emitter *e, const Cell *cell, int32_t target, int32_t *distance);

static inline const Instruction *emitter_instruction(const Emitter *e) { return &e->body->instructions[e->index]; }
// The next instruction, if it may be fused with this one; else NULL.
const Instruction *emitter_lookahead(const Emitter *e);

static inline uint16_t stack_slot(const Emitter *e, int32_t position) {
    return (uint16_t)(e->code.local_slots + FRAME_SLOTS + e->code.added_slots + (uint32_t)position);
}

// Pushes a value of `slots` slots.
void stack_push(Emitter *e, Operand operand, int32_t slots);
// Pops the operands of the instruction, and returns the position of the first. They can still be read.
int32_t stack_pop_operands(Emitter *e);
// The slot that the value at a position can be read from.
uint16_t stack_source(Emitter *e, int32_t position);
// Copies the value at a position into a slot.
void emit_copy(Emitter *e, uint16_t to, int32_t position);
// Puts the values from `first` to before `end` into their own slots.
void stack_settle(Emitter *e, int32_t first, int32_t end);
// Must precede a write to these locals.
void stack_settle_aliases_of(Emitter *e, uint16_t local, int32_t slots);

// Where the instruction's result goes: the local of a store that follows, or else the stack. Call it after reading the
// operands and before writing the instruction; then call result_done.
typedef struct {
    uint16_t slot;
    bool stored;
} Result;

Result result_place(Emitter *e);
void result_done(Emitter *e, Result result);
