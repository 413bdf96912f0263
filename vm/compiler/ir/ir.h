// The compiler's IR: blocks of nodes in SSA form, at about the level of the machine.
//
// Compiled code keeps no frames of its own. Each method that it runs, inlined or not, has the place on the Java stack
// that the interpreter would give it. Between calls a slot may be out of date, with its value in a node instead; a call
// or an exit first brings the slots up to date. So the rest of the VM only ever sees interpreter frames.
// An IrGraph owns all that is made for it.
#pragma once

#include <obstack.h>
#include <stdio.h>

#include "vm/model/frame.h"

typedef enum {
#define IR(name, result, traits) IR_##name,
#include "vm/compiler/ir/ir.def"
} IrOp;

typedef enum { BANK_NONE, BANK_INTEGER, BANK_FLOAT, BANK_EITHER } Bank;
typedef enum { IS_PURE, IS_KEPT, IS_ON_FLOATS } IrTraits;

typedef struct {
    const char *name;
    Bank result;
    IrTraits traits;
} IrOpInfo;

extern const IrOpInfo ir_op_info[];

typedef enum { I8, U8, I16, U16, I32, I64, F32, F64 } IrType;
static inline bool ir_type_is_float(IrType type) { return type >= F32; }

// Flipping the low bit negates one. For floats, GE, GT and NE are the negations, so NaN passes them.
typedef enum {
    TEST_EQ,
    TEST_NE,
    TEST_LT,
    TEST_GE,
    TEST_GT,
    TEST_LE,
    TEST_BELOW, // these four are unsigned
    TEST_NOT_BELOW,
    TEST_ABOVE,
    TEST_NOT_ABOVE,
    TEST_DISJOINT, // x & y is 0
    TEST_OVERLAPS,
} IrTest;

static inline IrTest ir_test_negated(IrTest test) { return test ^ 1; }

typedef enum { FIXED_SLOTS, FIXED_THREAD } FixedRegister; // the first points to the outermost method's locals

// A register, or a word on the C stack: an index into the words that an exit saves.
typedef uint16_t Location;
enum { NO_LOCATION = UINT16_MAX };

typedef struct IrNode IrNode;
typedef struct IrBlock IrBlock;

// A call in progress: of the method being compiled, or of one inlined into it.
typedef struct Activation Activation;
struct Activation {
    const Activation *caller; // NULL for the outermost
    Code *code;
    uint32_t base;      // its first local, in slots from the outermost's
    uint32_t call_cell; // in the caller
    uint32_t depth, number;
    Activation *next; // in IrGraph.activations
};

static inline uint32_t activation_frame_slot(const Activation *a) { return a->base + a->code->local_slots; }

typedef struct {
    uint32_t slot;
    IrNode *value;
} StaleSlot;

// A state from which the interpreter can go on.
typedef struct FrameState FrameState;
struct FrameState {
    const Activation *activation;
    uint32_t cell;
    uint32_t count;
    int32_t saved_at; // where its slots start in the unit's table, or -1
    StaleSlot slots[];
};

typedef enum {
    EXIT_ROUTINE, // the interpreter's share of the work: the end of a quantum or of a TLAB, a throw
    EXIT_GUESS,   // what has not happened before; the method is compiled again if it keeps happening
} ExitReason;

typedef struct {
    FrameState *state;
    const IrNode *payment; // the exit refunds what this pay_ticks paid, if it is not NULL, and `refund`
    int32_t refund;
    ExitReason reason;
    int32_t label; // for the emitter; -1 until it is needed
} IrExit;

struct IrNode {
    IrOp op;
    IrType type; // of the result, of what is stored, or of what is compared
    IrTest test;
    Bank bank;
    uint8_t scale;
    bool is_needed;
    bool is_new_object; // in eden, so that stores into it need no card
    Location location;
    uint32_t id, use_count, input_count;
    int64_t constant;
    IrNode **inputs;
    union {
        const Activation *activation;
        const IrNode *payment;
    };
    IrExit *exit;
    IrBlock *block;
    IrNode *next;
    IrNode *replacement;     // of a phi that turned out to have one value
    struct Knowledge *known; // of the front end
    uint32_t busy_registers; // of a call_c: those whose values outlive it, a bit for each Location
};

struct IrBlock {
    IrNode *phis, *first, *last; // `last` is its terminator, once it has one
    IrBlock **predecessors, **successors;
    uint32_t predecessor_count, successor_count;
    IrBlock *dominator;
    uint32_t dominator_depth, loop_depth;
    uint32_t number; // in the order in which blocks were ended
    bool is_cold, is_loop_header;
    IrBlock *next;
};

typedef struct {
    struct obstack memory;
    IrBlock *first, *last; // those that have been ended
    uint32_t block_count, node_count;
    IrNode *slots, *thread;  // the fixed registers
    Activation *activations; // the latest first
    const Activation *outermost;
    uint32_t entry_cell;    // 0, or where a running frame enters
    uint32_t highest_frame; // of any call whose work it does, in slots
} IrGraph;

void ir_start(IrGraph *graph);
void ir_free(IrGraph *graph);

// Zeroed memory.
void *ir_allocate(IrGraph *graph, size_t size) __attribute__((returns_nonnull));
#define IR_NEW(graph, Type, count) ((Type *)ir_allocate(graph, sizeof(Type) * (count)))

IrNode *ir_constant(IrGraph *graph, int64_t bits);
IrNode *ir_append(IrGraph *graph, IrBlock *block, IrOp op, IrType type, IrNode *const *inputs, uint32_t count);
// It has no inputs yet.
IrNode *ir_phi(IrGraph *graph, IrBlock *block);
void ir_add_input(IrGraph *graph, IrNode *phi, IrNode *input);

// A block that is as cold and as deep in loops as its dominator, which may be NULL.
IrBlock *ir_block(IrGraph *graph, IrBlock *dominator);
// Appends a terminator, whose successors come next.
IrNode *ir_end(IrGraph *graph, IrBlock *block, IrOp op, IrType type, IrNode *const *inputs, uint32_t count);
void ir_add_successor(IrGraph *graph, IrBlock *from, IrBlock *to);
void ir_jump(IrGraph *graph, IrBlock *from, IrBlock *to);

bool ir_dominates(const IrBlock *above, const IrBlock *block);
IrBlock *ir_common_dominator(IrBlock *a, IrBlock *b);
uint32_t ir_predecessor_index(const IrBlock *block, const IrBlock *predecessor);

static inline bool ir_is_constant(const IrNode *node) { return node->op == IR_constant; }
// Whether it is computed, and so needs a Location.
static inline bool ir_is_computed(const IrNode *node) { return node && node->block; }
static inline bool ir_same_value(const IrNode *a, const IrNode *b) {
    return a == b || (a && b && ir_is_constant(a) && ir_is_constant(b) && a->constant == b->constant);
}
static inline int64_t ir_ticks_owed(const IrNode *payment, int64_t more) {
    return more + (payment ? payment->constant : 0);
}

// Everything that a node reads is numbered: its inputs, then the values of its exit. Some may be NULL.
static inline uint32_t ir_use_count(const IrNode *node) {
    return node->input_count + (node->exit ? node->exit->state->count : 0);
}
static inline IrNode **ir_use(const IrNode *node, uint32_t number) {
    return number < node->input_count ? &node->inputs[number]
                                      : &node->exit->state->slots[number - node->input_count].value;
}

#define IR_EACH_BLOCK(block, graph) for (IrBlock *block = (graph)->first; block; block = block->next)
#define IR_EACH_NODE(node, first) for (IrNode *node = (first); node; node = node->next)

void ir_print(const IrGraph *graph, const char *stage, FILE *out);
