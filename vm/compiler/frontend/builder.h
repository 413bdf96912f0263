// What the files of the front end share. It walks the cells of a method, and of those that it inlines, as the
// interpreter would run them, with nodes in place of values. What has never run is not linked, and becomes an exit.
//
// Whatever is rare is left to the interpreter, by a guard. The exit goes back to the `restart`: a state since which
// nothing has had an effect. So an instruction makes its guards before it changes a slot or anything else.
#pragma once

#include "vm/compiler/frontend/cells.h"
#include "vm/compiler/frontend/flow_graph.h"
#include "vm/compiler/frontend/frontend.h"
#include "vm/compiler/lookups.h"
#include "vm/model/object.h"

enum { DEEPEST_INLINING = 24, REMEMBERED_LOADS = 12 };

typedef struct Fact Fact;
// What is known of a value. Unlike a node, it outlives calls.
typedef struct Knowledge {
    Fact *facts;
    Value hint; // what it is now, while compiling: a good guess, and no more
    bool has_hint;
} Knowledge;

typedef struct {
    IrNode *value;    // NULL if it has to be loaded
    Knowledge *known; // may be NULL
    bool is_stale;    // the Java stack does not have the value yet
} SlotState;

typedef struct {
    const IrNode *base;
    IrNode *value;
    int32_t offset;
    bool is_lasting; // no store changes it
} RememberedLoad;

// One way that the run may have taken to a place. It ends in a block that is still open.
typedef struct Path Path;
struct Path {
    IrBlock *block;
    SlotState *slots; // from the outermost method's first local
    uint32_t slot_capacity;
    IrNode *payment;    // covers the ticks spent since, or NULL
    int32_t paid_ticks; // those
    FrameState *restart;
    int32_t restart_ticks; // spent since
    IrExit *exits[2];      // the latest for each ExitReason
    uint32_t watched;      // a bit for each depth of activation whose return the tracker may have to be told
    IrNode *links[DEEPEST_INLINING + 1]; // by depth: a link_frame that it has passed, or NULL
    RememberedLoad loads[REMEMBERED_LOADS];
    uint32_t next_load;
    Path *next; // that leads to the same place
};

typedef struct {
    Path *arrivals;
    bool is_built;
    IrBlock *header; // of a loop, once built
    IrNode **phis;   // of that: for each slot of the frame, or NULL
} Junction;

// The walk through one activation.
typedef struct Walk Walk;
struct Walk {
    Walk *caller;
    Activation *activation;
    Code *code;
    const FlowGraph *flow;
    const uint64_t *liveness;
    Junction *junctions; // by block of the flow graph
    uint32_t cell;       // being built
    uint32_t outer_loop_depth, loop_depth;
    Path *returns; // each has the result in its caller's slot
};

typedef struct {
    Vm *vm;
    IrGraph *graph;
    const BuildRequest *request;
    Reliance *reliance;
    Walk *walk;
    Path *path; // NULL where nothing leads
    uint32_t open_detours;
} Builder;

static inline Cell *current_cell(const Builder *b) { return &b->walk->code->cells[b->walk->cell]; }
static inline uint32_t following_cell(const Builder *b) { return cell_after(b->walk->code, b->walk->cell); }
static inline const Layout *heap_layout(const Builder *b) { return &b->vm->layout; }
static inline uint32_t frame_end(const Activation *a) {
    return activation_frame_slot(a) + FRAME_SLOTS + a->code->stack_slots;
}
static inline const uint64_t *live_slots(const Walk *walk, uint32_t cell) {
    return walk->liveness + (size_t)cell * walk->code->map_words;
}

// ---- values.c: making nodes, and folding them where that can be done

#define NODES(...) (IrNode *const[]){__VA_ARGS__}, sizeof((IrNode *const[]){__VA_ARGS__}) / sizeof(IrNode *)
// A function, so that the block is read after the inputs are built, which may end it.
static inline IrNode *add_node(const Builder *b, IrOp op, IrType type, IrNode *const *inputs, uint32_t count) {
    return ir_append(b->graph, b->path->block, op, type, inputs, count);
}
#define ADD_NODE(b, op, type, ...) add_node(b, op, type, NODES(__VA_ARGS__))
// The function must not collect or switch threads. One that has an effect also needs note_effect.
#define CALL_C(b, type, function, ...) call_function(b, type, (uintptr_t)(function), NODES(__VA_ARGS__))
#define LOAD_MEMBER(b, type, base, Struct, member) load(b, type, base, offsetof(Struct, member))

static inline IrNode *constant(const Builder *b, int64_t bits) { return ir_constant(b->graph, bits); }
static inline IrNode *int_constant(const Builder *b, int32_t value) { return constant(b, (uint32_t)value); }
static inline IrNode *pointer(const Builder *b, const void *address) { return constant(b, (intptr_t)address); }
IrNode *compute(Builder *b, IrOp op, IrType type, IrNode *x, IrNode *y);
IrNode *compute_unary(Builder *b, IrOp op, IrType type, IrNode *x);
IrNode *call_function(Builder *b, IrType type, uintptr_t function, IrNode *const *arguments, uint32_t count);

typedef struct {
    IrNode *base, *index; // the index may be NULL
    uint8_t scale;
    int32_t offset;
} Address;

static inline Address address_at(IrNode *base, uint32_t offset) { return (Address){base, NULL, 0, (int32_t)offset}; }
Address address_of_element(IrNode *base, uint32_t offset, IrNode *index, uint8_t scale);
IrNode *access_at(Builder *b, IrOp op, IrType type, Address address, IrNode *stored);
static inline IrNode *load_at(Builder *b, IrType type, Address address) {
    return access_at(b, IR_load, type, address, NULL);
}
static inline IrNode *load(Builder *b, IrType type, IrNode *base, uint32_t offset) {
    return load_at(b, type, address_at(base, offset));
}
static inline void store(Builder *b, IrType type, IrNode *base, uint32_t offset, IrNode *value) {
    access_at(b, IR_store, type, address_at(base, offset), value);
}

// ---- facts.c

typedef enum {
    FACT_NOT_NULL,
    FACT_EXACT,     // it is null, or its class is the one named
    FACT_INSTANCE,  // it is null, or an instance of that
    FACT_PASSED,    // passing it as an argument is no news to the tracker
    FACT_IN_BOUNDS, // of an index: for the array that is known as the subject
} FactKind;

Knowledge *knowledge_of(const Builder *b, IrNode *value);
// It holds from here on, wherever the present block dominates.
void learn(const Builder *b, IrNode *value, FactKind kind, const void *subject);
void learn_in(const Builder *b, const IrBlock *block, Knowledge *known, FactKind kind, const void *subject);
bool is_known(const Builder *b, const IrNode *value, FactKind kind, const void *subject);
bool is_known_in(const IrBlock *block, const Knowledge *known, FactKind kind, const void *subject);
// NULL if it is not known.
Class *exact_class(const Builder *b, const IrNode *value);
void set_hint(const Builder *b, IrNode *value, Value hint);
bool get_hint(const IrNode *value, Value *hint);
// NULL if there is none.
Object *hinted_object(const IrNode *value);

// ---- tests.c

typedef struct {
    IrTest test;
    IrType type;
    IrNode *x, *y;
} Question;

typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN } Answer;

static inline Question is_not_null(const Builder *b, IrNode *value) {
    return (Question){TEST_NE, I64, value, constant(b, 0)};
}
static inline Question negated(Question q) { return (Question){ir_test_negated(q.test), q.type, q.x, q.y}; }
Answer known_answer(const Builder *b, Question q);
void require(Builder *b, Question q, ExitReason reason);
static inline IrNode *not_null(Builder *b, IrNode *value) {
    require(b, is_not_null(b, value), EXIT_ROUTINE);
    return value;
}
// Goes on where the answer is yes, and returns the other path. Either may be NULL.
Path *fork_path(Builder *b, Question q);
// Ends the path: the interpreter goes on from the restart.
void leave_to_interpreter(Builder *b, ExitReason reason);

// A few nodes that run only if the answer is yes. They touch no slot.
typedef struct {
    IrBlock *start, *bypass; // NULL if it is known to be yes
} Detour;

typedef enum { OFTEN, RARELY } Likelihood;
Detour detour_begin(Builder *b, Question q, Likelihood likelihood);
static inline Detour unless_null(Builder *b, IrNode *object) { return detour_begin(b, is_not_null(b, object), OFTEN); }
// Returns one of the values, if they are not NULL.
IrNode *detour_end(Builder *b, Detour detour, IrNode *if_taken, IrNode *if_not);
static inline void rejoin(Builder *b, Detour detour) { detour_end(b, detour, NULL, NULL); }

// ---- slots.c. A slot counts from the innermost activation's first local.

Path *path_copy(const Builder *b, const Path *path, IrBlock *block);
void path_make_room(const Builder *b, Path *path, uint32_t slot_count);
IrNode *path_value(const Builder *b, Path *path, uint32_t outer_slot);
void path_flush(const Builder *b, Path *path, uint32_t outer_slot);
// For a slot that the stack has, whose node may not be used any more.
static inline void slot_drop_node(SlotState *slot) {
    if (slot->value && !ir_is_constant(slot->value)) slot->value = NULL;
}

IrNode *slot_value(Builder *b, uint32_t slot);
void set_slot(Builder *b, uint32_t slot, IrNode *value);
// Forgets the innermost activation's slots that the interpreter would not need at the cell.
void drop_dead_slots(const Builder *b, Path *path, uint32_t cell);
static inline void note_effect(const Builder *b) { b->path->restart = NULL; }
// Makes sure of a restart, before an instruction starts to change slots that its later guards must not see.
void prepare_restart(Builder *b);
IrExit *exit_from_here(Builder *b, ExitReason reason);

// Gives each activation a link_frame on the path, unless it has one.
void place_links(Builder *b, bool are_needed);
// Writes the Frames, with the present cell as the innermost pc.
void link_frames(Builder *b);
// The same, and all slots that are left.
void write_frames(Builder *b);
IrNode *frame_address(Builder *b, const Activation *activation);
// Sets Thread.stack.frame and Thread.budget.
void show_frame(Builder *b, IrNode *frame);

// ---- ticks.c

void spend_tick(Builder *b);
// Makes the budget's register right, as calls and loops need it. `more` is added.
void settle_ticks(const Builder *b, Path *path, int32_t more);
void save_budget(Builder *b);

// ---- merge.c

// Joins paths that arrive at a cell of the innermost activation. Returns NULL for none.
Path *merge_paths(const Builder *b, Path *arrivals, uint32_t cell);
void enter_loop(Builder *b, const FlowBlock *block, Junction *junction);
void close_loop(Builder *b, const Junction *junction);

// ---- walk.c

// Builds an activation whose arguments are in place. It uses up the path.
void build_activation(Builder *b, Walk *walk, uint32_t entry);
Walk walk_start(Builder *b, Code *code, uint32_t base);
// Ends the path with a jump to a block of the flow graph.
void flow_to(Builder *b, uint32_t cell);
void flow_all_to(Builder *b, Path *paths, uint32_t cell);
// Returns from the innermost activation. `result` may be NULL.
void leave_activation(Builder *b, IrNode *result, bool is_reference);

// ---- branches.c

// Those of a conditional jump: ANSWER_UNKNOWN unless no node is needed to tell.
Answer known_condition(Builder *b, Operation operation);
void build_condition(Builder *b, Operation operation);
void build_loop_end(Builder *b, Operation operation);

// ---- heap.c

void forget_loads(Path *path, bool even_lasting);
IrNode *load_field(Builder *b, IrNode *object, uint32_t offset, BasicType type);
void store_in_field(Builder *b, IrNode *object, uint32_t offset, BasicType type, IrNode *value);
#define LOAD_JDK_FIELD(b, object, field, type) load_field(b, object, (b)->vm->jdk.offsets[FIELD_##field], type)
IrNode *load_typed(Builder *b, Address address, BasicType type);
void store_typed(Builder *b, Address address, BasicType type, IrNode *value);
IrNode *class_id_of(Builder *b, IrNode *object);
IrNode *class_of_object(Builder *b, IrNode *object);
IrNode *length_of_array(Builder *b, IrNode *array);
void remember_length(const Builder *b, const IrNode *array, IrNode *length);
IrNode *mirror_of(Builder *b, Class *cls);
IrNode *kept_value(Builder *b, Class *cls, int32_t number);

// ---- access.c

// Checks the array and the index.
Address element_address(Builder *b, IrNode *array, IrNode *index, BasicType type);

// ---- types.c

// The answer to a question of lookups.h.
IrNode *look_up(Builder *b, IrNode *class_id, QuestionKind kind, IrNode *number);
void require_no_finalizer(Builder *b, IrNode *object);
Question has_class(Builder *b, IrNode *object, const Class *cls);
void require_storable(Builder *b, IrNode *array, IrNode *value);

// ---- hooks.c: what the interpreter tells the tracker. Each does nothing if there is none.

void hook_arguments(Builder *b, const Code *callee);
void hook_own_arguments(Builder *b); // of the outermost activation, on entry
void hook_revival(Builder *b, IrNode *referent);
void hook_store(Builder *b, Address address, IrNode *value);
void hook_allocation(Builder *b, IrNode *object, Class *cls, IrNode *size);
void hook_return(Builder *b, IrNode *result);
// Before C code that may tell it of a lock or a store.
void hook_frames(Builder *b);

// ---- invoke.c

// The call of the present cell. Each of the three ends the path. `invoke` may inline it.
void invoke(Builder *b, Code *callee);
void invoke_unknown(Builder *b, IrNode *code);
// `result` may be NULL.
void finish_call(Builder *b, IrNode *result);
void rely_on(const Builder *b, Method *method);
IrNode *argument_value(Builder *b, uint32_t position);
// Puts the arguments where the callee wants them. The frame stays one from which the interpreter can make the call.
void pass_arguments(Builder *b);
// The same, on the Java stack. Returns their address.
IrNode *write_arguments(Builder *b);
// Does what entering the callee would: it checks the stack, spends the tick and tells the tracker.
void spend_call(Builder *b, const Code *callee);

// ---- inlining.c

bool should_inline(const Builder *b, Code *callee);

// ---- dispatch.c

// The classes that a call has met; 0 for none.
typedef struct {
    uint32_t first, second;
    bool has_more;
} Receivers;

// `named` is the interface that the receiver must have, or NULL. Ends the path.
void invoke_selected(Builder *b, Method *resolved, const Class *named, Receivers seen);
// Hints that have misled the compiler several times are not followed again.
static inline bool follows_hints(const Builder *b) { return b->request->generation < 4; }

// ---- unsafe.c

// Does an access by Unsafe in line where it is to a field or an element. The path is left for all others.
void invoke_unsafe_in_line(Builder *b, const Method *method);

// ---- intrinsics.c

// Whether the callee has an intrinsic, or is a native that is done in line.
bool is_intrinsic(const Code *callee);
// Ends the path.
void invoke_intrinsic(Builder *b, Code *callee);
void build_try_intrinsic(Builder *b);

// ---- Each takes the present cell, if it is one of its file's operations.

void build_arithmetic(Builder *b, Operation operation);
void build_access(Builder *b, Operation operation);
void build_allocation(Builder *b, Operation operation);
void build_check_cast(Builder *b);
void build_monitor(Builder *b, Operation operation);
// These end the path.
void build_instance_of(Builder *b);
void build_call(Builder *b, Operation operation);
void build_handle_call(Builder *b);
void build_untested_type(Builder *b);
void build_switch(Builder *b, Operation operation);
