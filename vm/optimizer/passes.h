// What the optimiser's passes share. Each reads `values`, and if it returns true has changed the body, so that they
// must be rebuilt. Passes edit from the last instruction to the first, which keeps the indexes before an edit valid.
#pragma once

#include "vm/escape/summaries.h"
#include "vm/escape/values.h"
#include "vm/model/frame.h"
#include "vm/optimizer/profile.h"

enum { MAX_INLINE_DEPTH = 6, MAX_OPTIMIZED_LENGTH = 3000, MAX_OPTIMIZED_SLOTS = 1000 };
// HotSpot's FreqInlineSize and EliminateAllocationArraySizeLimit, which hold with a profile.
enum { MAX_SPECULATIVE_BYTES = 325, MAX_SPECULATIVE_ARRAY_LENGTH = 64 };

typedef struct {
    uint64_t path; // a hash of the calls that lead to it, the same in each attempt
    uint32_t depth;
    bool is_useful; // it handles an object whose allocation or locks were saved
} InlinedScope;

typedef struct {
    uint32_t first, count;
} LocalRange;

typedef struct {
    const Vm *vm;
    Summaries *summaries;
    Profile *profile; // NULL for code that is to run
    Body body;
    Values values;
    InlinedScope *scopes;                      // growable array, parallel to body.scopes
    const InlinedScope *plan;                  // those of an earlier attempt, if only the useful ones are wanted
    LocalRange depth_locals[MAX_INLINE_DEPTH]; // shared by the inlined methods of each depth
    const Method **assumed_final;              // growable array: inlined because no loaded class overrides them
} Optimizer;

// Finds, for each instruction that makes an object, a use that keeps it from being replaced, or else NO_OBSTACLE.
// A call whose result is not allocated in this body yet is judged by the uses that are known to be fatal.
// With `after_inlining`, ignores what inlining and other replacements may still remove. The caller frees the result.
enum { NO_OBSTACLE = -1 };
int32_t *scalars_find_obstacles(const Optimizer *o, bool after_inlining);
// Keeps the fields of one object in locals.
bool scalars_replace(Optimizer *o);
// The class of the object that an instruction allocates, or NULL.
Class *optimizer_allocated_class(const Optimizer *o, int32_t instruction);

bool inline_calls(Optimizer *o);
// Whether the call has one target, which is fit for inlining.
bool inline_is_possible(const Optimizer *o, int32_t call);

// Removes the locking of objects that no other thread can reach.
bool locks_eliminate(Optimizer *o);

// The method as it would be if its profile always held; it is empty if the method is too large. The caller frees it.
Body optimizer_speculate(Summaries *summaries, Profile *profile, const Method *method);

// Makes a decoded body one that takes over a frame before the instruction `start`.
bool optimizer_start_at(Body *body, int32_t start);
// Whether the body can grow by so much.
bool optimizer_has_room(const Optimizer *o, size_t instructions, uint32_t slots);
// Precedes a change to the objects that `maker` makes. Marks the scopes that handle them as useful, and keeps other
// code from taking over a frame that holds one.
void optimizer_claim(Optimizer *o, int32_t maker);

static inline bool instruction_is_call(const Instruction *instruction) {
    return instruction->opcode >= OP_invokevirtual && instruction->opcode <= OP_invokeinterface;
}
