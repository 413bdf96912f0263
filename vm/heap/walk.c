#include "vm/heap/roots.h"
#include "vm/heap/state.h"
#include "vm/heap/tlab.h"
#include "vm/runtime/handle.h"
#include "vm/threads/monitor.h"
#include "vm/threads/scheduler.h"

static RootVisitor *announce(RootWalker *walker, RootKind kind, Thread *thread) {
    walker->kind = kind;
    walker->thread = thread;
    return &walker->visitor;
}

void roots_walk_slots(Heap *heap, RootWalker *walker) {
    Thread *const *threads = scheduler_threads(heap->vm);
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        thread_visit_roots(threads[i], announce(walker, ROOT_THREAD, threads[i]));
        monitor_visit_thread_roots(threads[i], announce(walker, ROOT_LOCK, threads[i]));
    }
    roots_visit(heap->vm, announce(walker, ROOT_VM, NULL));
    references_visit_roots(&heap->references, &walker->visitor);
}

void roots_visit_weak(Heap *heap, bool all, RootVisitor *visitor) {
    monitor_visit_weak_roots(heap->vm, visitor);
    string_pool_visit(&heap->strings, all, visitor);
}

static void visit_mirror(Class *cls, RootVisitor *visitor) {
    if (cls) root_visit(visitor, &cls->mirror);
}

static void visit_related_classes(const Class *cls, RootVisitor *visitor) {
    visit_mirror(cls->super, visitor);
    for (ptrdiff_t i = 0; i < arrlen(cls->interfaces); i++) visit_mirror(cls->interfaces[i], visitor);
    visit_mirror(cls->nest_host, visitor);
    visit_mirror(cls->array_class, visitor);
    visit_mirror(cls->component, visitor);
    if (cls->loader) root_visit(visitor, &cls->loader->object);
}

static void visit_contents_of(Loader *loader, RootVisitor *visitor) {
    root_visit(visitor, &loader->object); // another object than the one being walked, if that is a clone
    for (ptrdiff_t i = 0; i < hmlen(loader->dictionary); i++) visit_mirror(loader->dictionary[i].value, visitor);
    for (ptrdiff_t i = 0; i < arrlen(loader->hidden_classes); i++) visit_mirror(loader->hidden_classes[i], visitor);
    for (ptrdiff_t i = 0; i < arrlen(loader->named_modules); i++)
        root_visit(visitor, &loader->named_modules[i]->object);
}

void object_walk_implied(const Vm *vm, const Object *object, RootVisitor *visitor) {
    const Class *cls = object_class(vm, object);
    if (cls->is_mirror_class) {
        const Class *mirrored = mirror_class(vm, object); // NULL if its definition failed
        if (mirrored) visit_related_classes(mirrored, visitor);
    } else if (cls->is_loader_class) {
        int64_t id = JDK_VALUE(const int64_t, vm, object, ClassLoader_loader_id); // 0 until the VM has met it
        if (id != 0) visit_contents_of(vm->loaders[id], visitor);
    }
}

static bool is_pinned(const Heap *heap, const Class *cls) {
    return cls->state == STATE_DEFINING || cls->kind == KIND_PRIMITIVE || !heap->flags->ClassUnloading;
}

static void visit_permanent_classes(const Vm *vm, RootVisitor *visitor) {
    if (vm->boot_loader) visit_contents_of(vm->boot_loader, visitor);
    for (uint32_t id = 1; id < vm->class_count; id++) {
        Class *cls = vm->classes[id];
        if (!cls || !is_pinned(vm->heap, cls)) continue;
        visit_mirror(cls, visitor);
        visit_related_classes(cls, visitor);
    }
}

void heap_walk_roots(Vm *vm, RootWalker *walker) {
    visit_permanent_classes(vm, announce(walker, ROOT_CLASS, NULL));
    roots_walk_slots(vm->heap, walker);
    Thread *const *threads = scheduler_threads(vm);
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        announce(walker, ROOT_THREAD, threads[i]);
        for (StackWalk walk = stack_walk(threads[i]); walk.method; stack_walk_next(&walk)) {
            visit_mirror(walk.method->owner, &walker->visitor);
        }
    }
}

static void walk_space(const Vm *vm, const Space *space, ObjectVisitor *visitor) {
    for (uint8_t *block = space->bottom; block < space->top; block += block_size(vm, block)) {
        if (!block_is_gap(block)) visitor->visit(visitor, (Object *)block);
    }
}

void heap_walk_objects(Vm *vm, ObjectVisitor *visitor) {
    const Heap *heap = vm->heap;
    tlabs_write_gaps(vm);
    walk_space(vm, &heap->eden, visitor);
    walk_space(vm, &heap->survivors[0], visitor);
    walk_space(vm, &heap->survivors[1], visitor);
    walk_space(vm, &heap->old.space, visitor);
}

uint64_t heap_reserved_size(const Vm *vm) { return vm->heap->reserved_size; }

bool heap_is_old(const Vm *vm, const Object *object) { return in_old(vm->heap, object); }
