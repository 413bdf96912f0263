// The innermost calls of one allocation in about a thousand. They tell which code a compiler would find hot, and whom
// it calls. The choice of samples follows from the count of objects alone.
#pragma once

#include "vm/model/vm.h"

enum { HOT_STACK_DEPTH = 7 };

typedef struct {
    uint32_t context;                    // the id of the first of its kind
    uint32_t positions[HOT_STACK_DEPTH]; // from the innermost, and then zeros
} HotStackKey;

typedef struct {
    HotStackKey key;
    uint64_t samples;
    bool is_removable;
} HotStack;

typedef struct {
    HotStack *stacks; // hash map
    uint64_t samples, next_object;
} HotStacks;

typedef struct {
    const Method *method; // NULL past the outermost call, or if it has been unloaded
    uint16_t bci;
} CodePosition;

// `leaf` is the index of the stack's node. Sets next_object.
void hot_stacks_sample(Tracker *tracker, uint32_t leaf);

// The rest may be called after tracker_finish. The tracker owns the stacks.
HotStacks *hot_stacks_of(const Vm *vm);
CodePosition hot_stack_position(const Vm *vm, const HotStack *stack, uint32_t depth);
// Writes the table `removable_samples`, once is_removable has been set.
void hot_stacks_write(const Vm *vm);
