// Where the references in a method's frame come from: static single assignment form, for references only.
// Loads, stores, dups and casts copy a value, and make no new one.
#pragma once

#include "vm/classfile/body.h"

// An id below `length` is the result of that instruction. Then come a value for each parameter slot, one for the locals
// of a frame that is taken over, one for caught exceptions, and the joins, where paths meet.
typedef int32_t ValueId;
enum { NO_VALUE = -1, MIXED_VALUE = -2 };

typedef struct {
    ValueId join, input;
} JoinInput;

typedef struct {
    const Body *body;
    int32_t length, width; // instructions; slots in a frame
    int32_t stack_base;    // the slot where the operand stack starts
    int32_t count;         // of values
    int32_t *depths;       // as in Flow
    ValueId *slots;        // the frame before each instruction; NO_VALUE where it has no reference
    JoinInput *inputs;     // growable array
    ValueId *origins;      // for a join, the one value that all its paths bring, or MIXED_VALUE; others are their own
    bool *is_confused;     // for a value, whether some instruction uses it through a mixed join
} Values;

// Returns false if the method is too large.
bool values_build(Values *values, const Body *body);
void values_free(Values *values);

// Whether an instruction can run, and does more with its operands than to copy or drop them.
bool values_are_used_by(const Values *values, int32_t instruction);

// Whether a slot holds, before an instruction, what `maker` has made.
bool values_are_holding(const Values *values, int32_t instruction, int32_t maker);

static inline ValueId values_parameter(const Values *values, uint32_t slot) { return values->length + (ValueId)slot; }
static inline ValueId values_taken_over(const Values *values) { return values_parameter(values, MAX_PARAMETER_SLOTS); }
static inline ValueId values_caught(const Values *values) { return values_taken_over(values) + 1; }

static inline ValueId *values_frame(const Values *values, int32_t instruction) {
    return values->slots + (size_t)instruction * (size_t)values->width;
}

// The slots that an instruction pops, the deepest first.
static inline const ValueId *values_operands(const Values *values, int32_t instruction) {
    return values_frame(values, instruction) + values->stack_base + values->depths[instruction] -
           values->body->instructions[instruction].pops;
}

// The instruction that made a value on every path, or NO_VALUE. A slot that has a `new` as its maker holds the latest
// object from there: to hold an older one it would have to hold one before the first.
static inline int32_t values_maker(const Values *values, ValueId value) {
    ValueId origin = value == NO_VALUE ? NO_VALUE : values->origins[value];
    return origin >= 0 && origin < values->length ? origin : NO_VALUE;
}
