// The latest accesses to each variable. An object's shadow moves and dies with it.
#pragma once

#include "vm/races/state.h"

// What few variables need.
typedef struct {
    Release release;
    Access *reads; // growable array: earlier ones, which the latest was not ordered after
} Sharing;

typedef struct {
    Access write, read; // a write clears the reads
    Sharing *sharing;   // or NULL
} Variable;

enum { RUN_LENGTH = 64 };

// Neighbours in an array. While they all have the same history, `whole` stands for each.
typedef struct {
    Variable *elements; // or NULL
    Variable whole;
} Run;

typedef struct Shadow {
    Object *object;
    union { // NULL until one is accessed
        Variable *fields;
        Run *runs;
    };
    Release *monitor;      // or NULL
    uint64_t born, frozen; // the second: when the constructor returned in which `builder` set its final fields
    uint64_t sealed;       // the writes up to this time are visible to all, since a final field leads to the object
    uint32_t builder;
    uint32_t length; // its fields or elements
    NodeId birth;    // the call that allocated it; 0 in the library's machinery
    uint16_t birth_bci;
    bool is_array, is_unfinished; // the second: a final field has been set, and the constructor has not returned
} Shadow;

void shadows_create(Races *races);
void shadows_free(Races *races);

// NULL if it has none. A shadow keeps its address until the next collection.
static inline Shadow *shadow_find(const Races *races, const Object *object) {
    const Shadows *shadows = &races->shadows;
    const uint32_t index = shadows->by_address[heap_offset(&races->vm->layout, object) >> shadows->granule_shift];
    return index ? &shadows->all[index] : NULL;
}

Shadow *shadow_new(Races *races, const Object *object);
Shadow *shadow_fill(Races *races, const Object *object);

static inline Shadow *shadow_of(Races *races, const Object *object) {
    Shadow *shadow = shadow_find(races, object);
    return shadow ? shadow : shadow_new(races, object);
}

// The same, with its fields or runs.
static inline Shadow *shadow_filled(Races *races, const Object *object) {
    Shadow *shadow = shadow_find(races, object);
    return LIKELY(shadow && shadow->fields) ? shadow : shadow_fill(races, object);
}

// The field at that offset, which must be one.
Variable *shadow_field_at(Races *races, const Object *object, uint32_t offset);

static inline Sharing *variable_sharing(Variable *variable) {
    return variable->sharing ? variable->sharing : (variable->sharing = NEW(Sharing));
}

// How many elements the run of this element has.
static inline uint32_t run_length(const Shadow *shadow, uint32_t index) {
    const uint32_t left = shadow->length - index / RUN_LENGTH * RUN_LENGTH;
    return left < RUN_LENGTH ? left : RUN_LENGTH;
}

// Gives each element a variable of its own.
void run_split(Run *run, uint32_t length);
// Undoes that, if they are all alike.
void run_try_merge(Run *run, uint32_t length);

// As Probes.visit_weak_roots.
void shadows_visit(Races *races, bool all, RootVisitor *visitor);
// Marks the nodes that they name, and returns how many variables there are.
uint64_t shadows_mark_history(Races *races);
