// The verifier's types and frames (JVMS 4.10.1.2), and the state that its parts share.
// A function that returns false has refused the method, or has met a question that failed.
#pragma once

#include "vm/classfile/body.h"
#include "vm/classfile/verifier.h"

// The first nine have the values of their tags in a StackMapTable.
typedef enum {
    SLOT_TOP,
    SLOT_INT,
    SLOT_FLOAT,
    SLOT_DOUBLE,
    SLOT_LONG,
    SLOT_NULL,
    SLOT_UNINITIALIZED_THIS,
    SLOT_OBJECT,
    SLOT_UNINITIALIZED,
    SLOT_SECOND_HALF, // always follows a long or double
    SLOT_RETURN_ADDRESS,
} SlotKind;

typedef struct {
    SlotKind kind;
    int32_t origin;     // the instruction that made an uninitialized object or a return address
    const Symbol *name; // of an object's class: "a/B" or "[I"
} SlotType;

typedef struct {
    SlotType *locals, *stack;
    uint32_t local_count; // the locals from here on are SLOT_TOP
    uint32_t depth;
    bool is_this_uninitialized;
} TypeFrame;

typedef struct {
    SymbolTable *symbols;
    const ClassFile *file;
    Hierarchy *hierarchy;
    ClassFault *fault;
    const Symbol **interned; // growable array: released at the end
    SlotType this_type, object_type, throwable_type;
    bool infers; // rather than checks

    // The method being verified.
    const MethodInfo *method;
    Body body;
    int32_t index;       // of the current instruction
    TypeFrame frame;     // before it; has all max_locals locals
    bool locals_changed; // since the handlers last saw them
    uint64_t work, stored_slots;
} Verifier;

// Each reports a VerifyError at the current instruction.
bool verifier_refuse(Verifier *v, const char *problem) __attribute__((cold));
bool verifier_refuse_type(Verifier *v, const char *problem, SlotType found, SlotType expected) __attribute__((cold));
// Bounds the time and the memory that a method can take.
bool verifier_charge(Verifier *v, uint64_t work, uint64_t stored_slots);

static inline SlotType slot_of(SlotKind kind) { return (SlotType){.kind = kind}; }
static inline SlotType slot_object(const Symbol *name) { return (SlotType){.kind = SLOT_OBJECT, .name = name}; }
static inline bool slot_equals(SlotType a, SlotType b) {
    return a.kind == b.kind && a.origin == b.origin && a.name == b.name;
}
static inline bool slot_is_wide(SlotType type) { return type.kind == SLOT_LONG || type.kind == SLOT_DOUBLE; }
static inline bool slot_is_array(SlotType type) { return type.kind == SLOT_OBJECT && type.name->text[0] == '['; }
static inline bool slot_is_reference_array(SlotType type) {
    return slot_is_array(type) && descriptor_type(type.name->text + 1) == TYPE_REFERENCE;
}
static inline bool slot_is_uninitialized(SlotType type) {
    return type.kind == SLOT_UNINITIALIZED || type.kind == SLOT_UNINITIALIZED_THIS;
}

SlotType slot_named(Verifier *v, const char *class_name);
// The type of the field descriptor that starts at `text`.
SlotType slot_for_descriptor(Verifier *v, const char *text);
SlotType slot_array_of(Verifier *v, SlotType component);
// These load the classes that HotSpot loads for the same question.
Answer slot_is_assignable(Verifier *v, SlotType from, SlotType to);
bool slot_merge(Verifier *v, SlotType a, SlotType b, SlotType *merged);
// Refuses with `problem` unless `from` is assignable to `to`.
bool slot_require(Verifier *v, SlotType from, SlotType to, const char *problem);

// Returns a frame with its own storage, which `free(copy.locals)` releases.
TypeFrame type_frame_copy(const TypeFrame *frame);
// Makes the current frame equal to a stored one.
void verifier_load_frame(Verifier *v, const TypeFrame *stored);
// Sets the frame of the method's entry, and returns how many slots its parameters take.
uint32_t verifier_enter_method(Verifier *v);
SlotType verifier_caught_type(const Verifier *v, const Handler *handler);

// Is shown the frame with which control may pass to the instruction `target`.
typedef struct EdgeVisitor EdgeVisitor;
struct EdgeVisitor {
    bool (*visit)(EdgeVisitor *self, int32_t target, const TypeFrame *frame);
};

// Applies the current instruction to the frame, and visits its handlers and branches, but not the next instruction.
bool verify_instruction(Verifier *v, EdgeVisitor *edges);
bool verify_field_access(Verifier *v, const Instruction *instruction);
bool verify_call(Verifier *v, const Instruction *instruction);
bool verifier_push(Verifier *v, SlotType type);
// Pops one slot of any type, or a value that must be assignable to `expected`.
bool verifier_pop_slot(Verifier *v, SlotType *found);
bool verifier_pop(Verifier *v, SlotType expected);
// Replaces a type wherever it is in the frame.
bool verifier_replace(Verifier *v, SlotType old, SlotType replacement);

bool verify_by_stack_maps(Verifier *v);
bool verify_by_inference(Verifier *v);
