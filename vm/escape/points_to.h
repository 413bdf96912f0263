// Which objects each reference of a method may point to, and so which of them escape.
// Objects are grouped into nodes. The analysis follows the order of instructions through locals, but not through
// fields, and takes an object's fields or elements as one.
#pragma once

#include "vm/escape/summaries.h"
#include "vm/escape/values.h"

typedef enum {
    CAUSE_NONE,
    CAUSE_ARGUMENT,
    CAUSE_STORED, // in an object that escapes
    CAUSE_RETURNED,
    CAUSE_THROWN,
    CAUSE_STATIC,
    CAUSE_CALLEE,       // passed to a method that lets it escape
    CAUSE_UNKNOWN_CALL, // passed to one that is native, not loaded, or not the only possible target
    CAUSE_WATCHED,      // see class_is_watched; or its class is not loaded
    CAUSE_TOO_LARGE,    // the method is
} EscapeCause;

typedef struct {
    int32_t instruction; // that makes the objects: an allocation or a call
    Class *exact_class;  // or NULL
    EscapeCause cause;   // the gravest seen, and where
    int32_t cause_instruction;
    NodeSet contents;
} Node;

typedef struct {
    Summaries *summaries;
    const Values *values;
    Node nodes[MAX_NODES];
    int32_t node_count;
    NodeSet *targets; // by ValueId
    NodeSet global;   // reachable from anywhere
    NodeSet passed;   // given to a method, other than as `this` of its own constructor
    NodeSet returned;
    NodeSet outliving; // reachable after the method has ended
    bool changed;
} PointsTo;

// `receiver` is the exact class of `this`, or NULL. The result borrows `values`.
PointsTo *points_to_solve(Summaries *summaries, const Values *values, Class *receiver);
void points_to_free(PointsTo *graph);

typedef struct {
    EscapeState state;
    EscapeCause cause;
    int32_t instruction; // responsible
} Verdict;

Verdict points_to_verdict(const PointsTo *graph, int32_t allocation);
void points_to_summarize(const PointsTo *graph, Summary *summary);

static inline bool instruction_allocates(const Instruction *instruction) {
    return (instruction->opcode >= OP_new && instruction->opcode <= OP_anewarray) ||
           instruction->opcode == OP_multianewarray;
}
