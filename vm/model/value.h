// Java values as C sees them, and the names of the VM's types.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Class Class;
typedef struct Code Code;
typedef struct Field Field;
typedef struct Frame Frame;
typedef struct Loader Loader;
typedef struct Method Method;
typedef struct Module Module;
typedef struct Thread Thread;
typedef struct Vm Vm;

// Objects move. An Object * is valid until the next call marked "May collect"; a Handle outlives it.
// Whatever may run Java code or switch threads may also collect.
typedef struct {
    uint64_t mark;       // see mark_word.h
    uint32_t class_word; // absent from a compact header: use object_class_id
} Object;

// A slot that the collector knows and updates. Its content may be NULL.
typedef struct {
    Object **slot;
} Handle;

// One slot of a frame, or a result. A long or double lies in the first of its two slots.
// Write all 64 bits, through the functions below: a narrow store followed by a wide load stalls the processor.
typedef union {
    uint64_t bits;
    int32_t i; // boolean, byte, char and short too
    int64_t j;
    float f;
    double d;
    Object *ref;
} Value;

static inline Value value_none(void) { return (Value){.bits = 0}; }
static inline Value value_int(int32_t i) { return (Value){.bits = (uint32_t)i}; }
static inline Value value_bool(bool truth) { return (Value){.bits = truth}; }
static inline Value value_long(int64_t j) { return (Value){.j = j}; }
static inline Value value_float(float f) { return value_int((Value){.f = f}.i); }
static inline Value value_double(double d) { return (Value){.d = d}; }
static inline Value value_ref(Object *ref) { return (Value){.ref = ref}; }

static inline Object *handle_get(Handle handle) { return *handle.slot; }

// Is shown each slot, outside the heap, that holds an object; never one that holds NULL. It may update the slot.
// Embed it as the first member of the visitor's own state.
typedef struct RootVisitor RootVisitor;
struct RootVisitor {
    void (*visit)(RootVisitor *self, Object **slot);
};

static inline void root_visit(RootVisitor *visitor, Object **slot) {
    if (*slot) visitor->visit(visitor, slot);
}

// A visitor that tells whether any slot that it is shown holds one object.
typedef struct {
    RootVisitor visitor;
    const Object *wanted;
    bool found;
} RootSearch;

static inline void root_search_visit(RootVisitor *self, Object **slot) {
    RootSearch *search = (RootSearch *)self;
    search->found |= *slot == search->wanted;
}

static inline RootSearch root_search_for(const Object *wanted) {
    return (RootSearch){{root_search_visit}, wanted, false};
}
