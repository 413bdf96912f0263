// Soft, weak, final and phantom references, for both collectors. While tracing, a collector offers each Reference that
// it keeps; once it has traced all that is strongly reachable, the referents are settled in order of strength.
#pragma once

#include "vm/model/vm.h"

typedef struct {
    Object **discovered[STRENGTH_PHANTOM + 1]; // growable arrays, by strength; empty outside a collection
    Object **cleared;                          // growable array: by this collection, and not yet pending
    Object *pending;                           // a root: the head of the list for the Reference Handler
    Thread *handler;                           // while it waits for that list
    int64_t soft_clock;                        // milliseconds of uptime at the latest collection
    uint64_t free_after_collection;            // the latest one
    bool is_discovering, clears_all_soft;
} References;

// What a collector does for reference processing. Embed it as the first member of the collector's own state.
typedef struct Tracer Tracer;
struct Tracer {
    // Where the object now lies, or NULL if it has not been reached.
    Object *(*survivor)(Tracer *self, Object *object);
    // Keeps the object and all that it reaches, and returns where it now lies.
    Object *(*keep)(Tracer *self, Object *object);
};

void references_begin(References *references, bool clear_all_soft);
// Returns true if the collector is to leave the referent alone, and false if it is to trace it like any other field.
// The Reference must not move before references_process.
bool references_discover(Heap *heap, Object *reference);
void references_process(Heap *heap, Tracer *tracer);
// Visits `pending` and `cleared`.
void references_visit_roots(References *references, RootVisitor *visitor);
// Once the heap is whole: makes the cleared references pending, wakes the handler, and advances the soft clock.
void references_hand_over(Thread *t);
void references_free(References *references);
