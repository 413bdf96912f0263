// A method's bytecode, decoded: the form that translation and the analyses read.
// Each operation has one spelling. The short and wide forms of loads, stores, iinc, ldc and goto become the general
// one, iconst_N and bipush become sipush, and subroutines are copied into their callers (jsr becomes aconst_null and
// goto, ret becomes goto; ldc2_w is an ldc that pushes 2).
// Instructions are named by their index, not their bci.
#pragma once

#include "support/containers.h"
#include "vm/classfile/classfile.h"
#include "vm/classfile/descriptor.h"
#include "vm/classfile/opcodes.h"

typedef struct {
    uint8_t opcode;        // Opcode: OP_iload, OP_if_icmplt, ...
    bool is_target;        // of a branch, switch or handler
    uint16_t bci;          // within the method of its scope
    uint16_t scope;        // index into Body.scopes
    uint16_t pops, pushes; // operand stack slots; dup pops 1 and pushes 2
    int32_t operand;       // local, constant, pool index, BasicType, target instruction, or index into Body.switches
    int32_t second;        // iinc's increment; multianewarray's dimensions
} Instruction;

typedef struct {
    int32_t key, target;
} SwitchCase;

typedef struct {
    int32_t default_target;
    SwitchCase *cases; // growable array, sorted by key; consecutive for a tableswitch
} SwitchTable;

typedef struct {
    int32_t start, end, target; // covers instructions start .. end - 1
    uint16_t catch_type;        // index into the pool of its scope, or 0 for any
    uint16_t scope;
} Handler;

// The method that an instruction came from, whose constant pool its operands name. Scope 0 is the method itself;
// the others are methods inlined into it.
typedef struct {
    const ClassFile *file;
    const MethodInfo *method;
    uint32_t class_id;         // the runtime's, for `file`
    uint16_t parent, call_bci; // the scope that calls this one, and where
} Scope;

typedef struct {
    Instruction *instructions; // all four are growable arrays
    SwitchTable *switches;
    Handler *handlers; // in search order
    Scope *scopes;
    uint32_t max_locals, max_stack;
    bool had_subroutines;
    // For code that takes over a running frame: whether each local holds a reference then. A growable array, or NULL
    // if the code starts from the method's arguments.
    bool *entry_references;
} Body;

// Returns false and fills `err` if the code is malformed, or too large once its subroutines are copied.
bool body_decode(Body *body, const ClassFile *file, const MethodInfo *method, uint32_t class_id, Error *err);
void body_free(Body *body);

// For those who build or rewrite a Body.
// An instruction with the stack effect that its opcode alone implies.
Instruction instruction_make(Opcode opcode, int32_t operand);
// Adds a copy of the table, and returns its index.
int32_t body_add_switch(Body *body, const SwitchTable *original);
// Recomputes every `is_target`.
void body_mark_targets(Body *body);

// The type that ldc pushes for a pool entry, or TYPE_VOID if it cannot be loaded.
BasicType constant_type(const ClassFile *file, uint16_t index);
// The type of the value that an instruction pushes, or TYPE_VOID. Not for dup and its relatives.
BasicType instruction_result(const Body *body, const Instruction *instruction);

static inline bool instruction_is_switch(const Instruction *instruction) {
    return instruction->opcode == OP_tableswitch || instruction->opcode == OP_lookupswitch;
}

// Whether control can pass to the instruction after this one.
static inline bool instruction_continues(const Instruction *instruction) {
    uint8_t opcode = instruction->opcode;
    return opcode != OP_goto && opcode != OP_athrow && !(opcode >= OP_ret && opcode <= OP_return);
}

// The places that an instruction may jump to, numbered from 0.
static inline int32_t instruction_target_count(const Body *body, const Instruction *instruction) {
    if (instruction_is_switch(instruction)) return 1 + (int32_t)arrlen(body->switches[instruction->operand].cases);
    return opcode_info[instruction->opcode].format == OPERANDS_BRANCH;
}
static inline int32_t *instruction_target(const Body *body, Instruction *instruction, int32_t number) {
    if (!instruction_is_switch(instruction)) return &instruction->operand;
    SwitchTable *table = &body->switches[instruction->operand];
    return number == 0 ? &table->default_target : &table->cases[number - 1].target;
}
