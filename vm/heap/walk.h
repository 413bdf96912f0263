// Walking the roots and the objects from outside a collection: for the tracker, dumps and checks.
// Nothing here collects, or changes anything that Java can see.
#pragma once

#include "vm/model/graph.h"

// Shows every strong root of a full collection. A mirror's slot may be shown more than once.
void heap_walk_roots(Vm *vm, RootWalker *walker);

// Embed it as the first member of the visitor's own state.
typedef struct ObjectVisitor ObjectVisitor;
struct ObjectVisitor {
    void (*visit)(ObjectVisitor *self, Object *object);
};

// Shows every object that has not been collected, reachable or not, in order of address.
void heap_walk_objects(Vm *vm, ObjectVisitor *visitor);
