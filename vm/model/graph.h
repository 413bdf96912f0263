// The graph of objects: its roots, and the references of each object. Nothing here collects.
#pragma once

#include "support/containers.h"
#include "vm/model/object.h"

typedef enum {
    ROOT_CLASS,  // the mirror of a class that cannot be unloaded: of the boot loader, or still being defined
    ROOT_THREAD, // in a frame or handle; a thread's object or exception; the mirror of a class whose method is running
    ROOT_LOCK,   // an object that a thread holds locked or waits for
    ROOT_VM,     // a root of the VM's own, or the list of cleared references that wait to be enqueued
    ROOT_JNI_GLOBAL,
} RootKind;

// Embed it as the first member of the walker's own state. `kind` and `thread` describe the slot being shown.
typedef struct {
    RootVisitor visitor;
    RootKind kind;
    Thread *thread;      // for ROOT_THREAD and ROOT_LOCK, else NULL
    const Method *maker; // for ROOT_JNI_GLOBAL: the method under which C made it, or NULL
} RootWalker;

// The reference slots of one object: `for (SlotWalk w = slot_walk(vm, object); slot_walk_next(&w);) use(w.slot)`.
// It includes Reference.referent, and a mirror's statics. Read a slot with reference_load.
typedef struct {
    uint8_t *slot;
    uint8_t *object;
    const uint32_t *offset, *offsets_end; // its instance fields
    uint8_t *next, *end;                  // then its elements, or its statics
    uint32_t step;
} SlotWalk;

static inline SlotWalk slot_walk(const Vm *vm, const Object *object) {
    const Class *cls = object_class(vm, object);
    SlotWalk walk = {.object = (uint8_t *)object, .step = vm->layout.reference_size};
    if (class_is_array(cls)) {
        if (cls->element_type != TYPE_REFERENCE) return walk;
        walk.next = walk.object + array_base(&vm->layout, walk.step);
        walk.end = walk.next + (size_t)array_length(vm, object) * walk.step;
        return walk;
    }
    if (cls->reference_offsets) {
        walk.offset = cls->reference_offsets;
        walk.offsets_end = walk.offset + arrlen(cls->reference_offsets);
    }
    if (cls->is_mirror_class) {
        walk.next = walk.object + cls->instance_size;
        walk.end = walk.next + (size_t)JDK_VALUE(const uint32_t, vm, object, Class_static_reference_count) * walk.step;
    }
    return walk;
}

static inline bool slot_walk_next(SlotWalk *walk) {
    if (walk->offset != walk->offsets_end) {
        walk->slot = walk->object + *walk->offset++;
        return true;
    }
    if (walk->next == walk->end) return false;
    walk->slot = walk->next;
    walk->next += walk->step;
    return true;
}

// The slot of Reference.referent, which is not a strong reference; NULL if the object is no Reference.
static inline uint8_t *referent_slot(const Vm *vm, const Object *object) {
    if (object_class(vm, object)->strength == STRENGTH_NONE) return NULL;
    return (uint8_t *)object + vm->jdk.offsets[FIELD_Reference_referent];
}

// Shows what an object keeps alive through no field, besides the mirror of its own class: for a mirror, those of its
// supertypes, nest host and array class; for a class loader, those of its classes, and its modules.
void object_walk_implied(const Vm *vm, const Object *object, RootVisitor *visitor);
static inline bool class_implies_references(const Class *cls) { return cls->is_mirror_class || cls->is_loader_class; }
// Its object, and what that keeps alive.
void loader_walk_contents(Loader *loader, RootVisitor *visitor);
// Its mirror, and what that keeps alive through no field.
void class_walk_related(Class *cls, RootVisitor *visitor);
