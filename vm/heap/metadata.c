#include "vm/heap/mark.h"
#include "vm/heap/state.h"

// The slot of the class, loader or module with an id; NULL if that has been unloaded.
typedef Object **SlotFinder(const Vm *vm, uint32_t id);

static Object **class_slot(const Vm *vm, uint32_t id) { return vm->classes[id] ? &vm->classes[id]->mirror : NULL; }
static Object **loader_slot(const Vm *vm, uint32_t id) { return vm->loaders[id] ? &vm->loaders[id]->object : NULL; }
static Object **module_slot(const Vm *vm, uint32_t id) { return vm->modules[id] ? &vm->modules[id]->object : NULL; }

void young_metadata_add_class(YoungMetadata *young, const Class *cls) { arrput(young->classes, cls->id); }

void young_metadata_free(YoungMetadata *young) {
    arrfree(young->classes);
    arrfree(young->loaders);
    arrfree(young->modules);
}

// An empty slot stays listed, since its object is yet to come.
static void visit_listed(Heap *heap, uint32_t **ids, SlotFinder *find_slot, RootVisitor *visitor) {
    size_t kept = 0;
    for (ptrdiff_t i = 0; i < arrlen(*ids); i++) {
        Object **slot = find_slot(heap->vm, (*ids)[i]);
        if (!slot) continue;
        root_visit(visitor, slot);
        if (!in_old(heap, *slot)) (*ids)[kept++] = (*ids)[i];
    }
    if (*ids) arrsetlen(*ids, kept);
}

void metadata_visit_young(Heap *heap, RootVisitor *visitor) {
    YoungMetadata *young = &heap->young_metadata;
    while (young->loaders_seen < arrlenu(heap->vm->loaders)) arrput(young->loaders, young->loaders_seen++);
    while (young->modules_seen < arrlenu(heap->vm->modules)) arrput(young->modules, young->modules_seen++);
    visit_listed(heap, &young->classes, class_slot, visitor);
    visit_listed(heap, &young->loaders, loader_slot, visitor);
    visit_listed(heap, &young->modules, module_slot, visitor);
}

void metadata_visit_all(Heap *heap, RootVisitor *visitor) {
    const Vm *vm = heap->vm;
    YoungMetadata *young = &heap->young_metadata;
    young_metadata_free(young);
    *young = (YoungMetadata){0};
    for (uint32_t id = 1; id < vm->class_count; id++) {
        if (vm->classes[id] && vm->classes[id]->mirror) arrput(young->classes, id);
    }
    metadata_visit_young(heap, visitor);
}

static bool is_dead(const Heap *heap, const Object *object) { return object && !is_marked(heap, object); }

static void announce_unloading(Heap *heap, Class *cls) {
    Vm *vm = heap->vm;
    if (vm->tracker) track_class_unload(vm, cls);
    if (class_is_array(cls)) return;
    heap->unloaded_classes++;
    if (!log_wants(vm, LOG_CLASS_UNLOAD, LOG_INFO)) return;
    OWNED_TEXT name = class_java_name(cls);
    log_line(vm, LOG_CLASS_UNLOAD, LOG_INFO, "unloading class %s 0x%016x", name, cls->id);
}

// All are announced before any is freed, since an array class's name is spelled from its component's.
static void unload_classes(Heap *heap) {
    Vm *vm = heap->vm;
    Class **dead = NULL;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        if (vm->classes[id] && is_dead(heap, vm->classes[id]->mirror)) arrput(dead, vm->classes[id]);
    }
    for (ptrdiff_t i = 0; i < arrlen(dead); i++) announce_unloading(heap, dead[i]);
    for (ptrdiff_t i = 0; i < arrlen(dead); i++) {
        metaspace_release(vm, dead[i]);
        heap->upcalls->free_class(vm, dead[i]);
    }
    arrfree(dead);
}

void metadata_unload(Heap *heap) {
    Vm *vm = heap->vm;
    unload_classes(heap);
    for (ptrdiff_t id = 0; id < arrlen(vm->loaders); id++) {
        if (vm->loaders[id] && is_dead(heap, vm->loaders[id]->object)) heap->upcalls->free_loader(vm, vm->loaders[id]);
    }
    for (ptrdiff_t id = 0; id < arrlen(vm->modules); id++) {
        if (vm->modules[id] && is_dead(heap, vm->modules[id]->object)) vm->modules[id]->object = NULL;
    }
}
