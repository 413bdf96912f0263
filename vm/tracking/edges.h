// The strong references of an object, as lifetimes count them.
#pragma once

#include "vm/model/graph.h"

typedef void EdgeFunction(void *context, Object *target);

// For the references that no field holds; see object_walk_implied.
void edges_visit_implied(const Vm *vm, const Object *object, EdgeFunction *visit, void *context);

// Inlined, so that `visit` is too. It leaves out Reference.referent, and the mirror of a class that is never unloaded.
static inline __attribute__((always_inline)) void edges_visit(const Vm *vm, const Object *object, EdgeFunction *visit,
                                                              void *context) {
    const Class *cls = object_class(vm, object);
    const uint8_t *referent = referent_slot(vm, object);
    for (SlotWalk walk = slot_walk(vm, object); slot_walk_next(&walk);) {
        Object *target = reference_load(&vm->layout, walk.slot);
        if (target && walk.slot != referent) visit(context, target);
    }
    if (!class_is_permanent(cls) || class_implies_references(cls)) edges_visit_implied(vm, object, visit, context);
}

// Shows every strong root.
void edges_visit_roots(Vm *vm, EdgeFunction *visit, void *context);
