// The table `contexts`: who did something, and where. Totals are kept for each.
// The tracker knows a context by its slot. Once its thread has ended or its code is unloaded, and its objects have been
// collected, it is retired and the slot is used again. The trace knows it by its id, which never is.
#pragma once

#include "schemas/words.h"
#include "vm/model/vm.h"

// One more than a thread's id, above a Phase. So it is never 0.
typedef uint32_t Actor;
static inline uint32_t actor_thread(Actor actor) { return (actor >> 2) - 1; }
static inline Phase actor_phase(Actor actor) { return (Phase)(actor & 3); }

// `is_loading` says whether the stack holds the class library's own loading code.
static inline Actor actor_of(const Thread *t, bool is_loading) {
    Phase phase = t->vm->phase < PHASE_PROGRAM ? IN_STARTUP : t->linking_depth || is_loading ? IN_LOADING : IN_PROGRAM;
    return (t->charged_id + 1) << 2 | phase;
}

typedef struct {
    uint32_t site, program_site, own_site, class_id;
    Actor actor;
} ContextKey;

typedef struct {
    ContextKey key;
    uint32_t id;             // 0 in a vacant slot
    uint32_t first;          // the slot of the first that differs from it in its thread alone; it may be this one
    uint64_t retained_bytes; // in its row of `retention`
} Context;

typedef struct {
    ContextKey key;
    uint32_t value;
} ContextEntry;

enum { RECENT_CONTEXT_BITS = 12 };

typedef struct {
    Context *all;     // growable array, by slot
    uint32_t *vacant; // growable array of slots
    uint32_t last_id, last_id_at_sweep;
    ContextEntry *firsts;                          // hash map by key less its thread: the first such context
    ContextEntry *others;                          // hash map by key, of the rest
    ContextEntry recent[1 << RECENT_CONTEXT_BITS]; // a cache in front of both
} Contexts;

void contexts_create(Contexts *contexts);
void contexts_free(Contexts *contexts);
// After a collection. When enough contexts are new, retires those that nothing needs.
void contexts_sweep(Tracker *tracker);
// Returns a slot. Writes the row of a new context, and those of its sites.
uint32_t context_find(Tracker *tracker, ContextKey key);

static inline uint32_t context_of(Tracker *tracker, Contexts *contexts, ContextKey key) {
    uint32_t mixed =
        (key.site + 31 * key.program_site + 961 * key.class_id + 29791 * key.actor + 923521 * key.own_site) *
        UINT32_C(0x9e3779b1);
    ContextEntry *recent = &contexts->recent[mixed >> (32 - RECENT_CONTEXT_BITS)];
    const ContextKey *held = &recent->key;
    if (held->site != key.site || held->program_site != key.program_site || held->class_id != key.class_id ||
        held->own_site != key.own_site || held->actor != key.actor) {
        *recent = (ContextEntry){key, context_find(tracker, key)};
    }
    return recent->value;
}
