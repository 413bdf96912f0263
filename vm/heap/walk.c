#include "vm/heap/roots.h"
#include "vm/heap/state.h"
#include "vm/heap/tlab.h"
#include "vm/model/frame.h"

static RootVisitor *announce(RootWalker *walker, RootKind kind, Thread *thread) {
    walker->kind = kind;
    walker->thread = thread;
    return &walker->visitor;
}

void roots_walk_slots(Heap *heap, RootWalker *walker) {
    Thread *const *threads = heap->vm->threads;
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        thread_visit_roots(threads[i], announce(walker, ROOT_THREAD, threads[i]));
        thread_visit_locks(threads[i], announce(walker, ROOT_LOCK, threads[i]));
    }
    announce(walker, ROOT_VM, NULL);
    for (ptrdiff_t i = 0; i < arrlen(heap->vm->roots); i++) root_visit(&walker->visitor, heap->vm->roots[i]);
    references_visit_roots(&heap->references, &walker->visitor);
    if (heap->vm->foreign) heap->upcalls->walk_foreign_roots(heap->vm, walker);
}

void roots_visit_weak(Heap *heap, bool all, RootVisitor *visitor) {
    heap->upcalls->visit_monitors(heap->vm, visitor);
    heap->upcalls->visit_shelved_threads(heap->vm, all, visitor);
    if (heap->vm->foreign) heap->upcalls->visit_foreign_weak_roots(heap->vm, visitor);
    if (heap->vm->probes.visit_weak_roots) heap->vm->probes.visit_weak_roots(heap->vm, all, visitor);
    string_pool_visit(&heap->strings, all, visitor);
}

static bool is_pinned(const Heap *heap, const Class *cls) {
    return cls->state == STATE_DEFINING || cls->kind == KIND_PRIMITIVE || !heap->flags->ClassUnloading;
}

static void visit_permanent_classes(const Vm *vm, RootVisitor *visitor) {
    if (vm->boot_loader) loader_walk_contents(vm->boot_loader, visitor);
    for (uint32_t id = 1; id < vm->class_count; id++) {
        Class *cls = vm->classes[id];
        if (cls && is_pinned(vm->heap, cls)) class_walk_related(cls, visitor);
    }
}

void heap_walk_roots(Vm *vm, RootWalker *walker) {
    visit_permanent_classes(vm, announce(walker, ROOT_CLASS, NULL));
    roots_walk_slots(vm->heap, walker);
    Thread *const *threads = vm->threads;
    for (ptrdiff_t i = 0; i < arrlen(threads); i++) {
        announce(walker, ROOT_THREAD, threads[i]);
        for (StackWalk walk = stack_walk(threads[i]); walk.method; stack_walk_next(&walk)) {
            root_visit(&walker->visitor, &walk.method->owner->mirror);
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
