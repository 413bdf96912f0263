// The table `contexts`: who did something, and where. Totals are kept for each.
#pragma once

#include "schemas/words.h"
#include "vm/model/vm.h"

// A thread's id above a Phase.
typedef uint32_t Actor;
static inline uint32_t actor_thread(Actor actor) { return actor >> 2; }
static inline Phase actor_phase(Actor actor) { return (Phase)(actor & 3); }

// `is_loading` says whether the stack holds the class library's own loading code.
static inline Actor actor_of(const Thread *t, bool is_loading) {
    Phase phase = t->vm->phase < PHASE_PROGRAM ? IN_STARTUP : t->linking_depth || is_loading ? IN_LOADING : IN_PROGRAM;
    return t->id << 2 | phase;
}

typedef struct {
    uint32_t site, program_site, class_id;
    Actor actor;
} ContextKey;

typedef struct {
    ContextKey key;
    uint32_t first; // of the contexts that differ from it in their thread alone; it may be this one
} Context;

typedef struct {
    ContextKey key;
    uint32_t value;
} ContextEntry;

enum { RECENT_CONTEXT_BITS = 12 };

typedef struct {
    Context *all;                                  // growable array, by id
    ContextEntry *firsts;                          // hash map by key less its thread: the first such context
    ContextEntry *others;                          // hash map by key, of the rest
    ContextEntry recent[1 << RECENT_CONTEXT_BITS]; // a cache in front of both
} Contexts;

void contexts_create(Contexts *contexts);
void contexts_free(Contexts *contexts);
// Writes the row of a new one, and those of its sites.
uint32_t context_find(Tracker *tracker, ContextKey key);

static inline uint32_t context_of(Tracker *tracker, Contexts *contexts, ContextKey key) {
    uint32_t mixed = (key.site + 31 * key.program_site + 961 * key.class_id + 29791 * key.actor) * UINT32_C(0x9e3779b1);
    ContextEntry *recent = &contexts->recent[mixed >> (32 - RECENT_CONTEXT_BITS)];
    const ContextKey *held = &recent->key;
    if (held->site != key.site || held->program_site != key.program_site || held->class_id != key.class_id ||
        held->actor != key.actor) {
        *recent = (ContextEntry){key, context_find(tracker, key)};
    }
    return recent->value;
}
