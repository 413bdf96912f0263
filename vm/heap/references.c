#include "vm/heap/state.h"
#include "vm/heap/store.h"
#include "vm/heap/walk.h"
#include "vm/scheduler/scheduler.h"

void references_begin(References *references, bool clear_all_soft) {
    for (size_t i = 0; i < COUNT_OF(references->discovered); i++)
        ASSERT(arrlen(references->discovered[i]) == 0, "references of strength %zu are left from the last collection",
               i);
    references->is_discovering = true;
    references->clears_all_soft = clear_all_soft;
}

// The more of the heap is free, the longer a soft reference may go unused.
static bool soft_reference_has_expired(const Heap *heap, const Object *reference) {
    const References *references = &heap->references;
    int64_t unused_for =
        references->soft_clock - JDK_VALUE(const int64_t, heap->vm, reference, SoftReference_timestamp);
    int64_t allowed = (int64_t)(references->free_after_collection / MIB) * heap->flags->SoftRefLRUPolicyMSPerMB;
    return references->clears_all_soft || unused_for > allowed;
}

bool references_discover(Heap *heap, Object *reference) {
    const Vm *vm = heap->vm;
    if (!heap->references.is_discovering || !JDK_REF(vm, reference, Reference_referent)) return false;
    ReferenceStrength strength = object_class(vm, reference)->strength;
    if (strength == STRENGTH_SOFT && !soft_reference_has_expired(heap, reference)) return false;
    // A FinalReference keeps its referent until the finalizer has run; `next` says that it has been found already.
    if (strength == STRENGTH_FINAL && JDK_REF(vm, reference, Reference_next)) return false;
    arrput(heap->references.discovered[strength], reference);
    return true;
}

// Updates the referents that were reached, and appends the other references to `cleared`.
static void sort_out(Heap *heap, Tracer *tracer, ReferenceStrength strength) {
    const Layout *layout = &heap->vm->layout;
    Object **discovered = heap->references.discovered[strength];
    for (ptrdiff_t i = 0; i < arrlen(discovered); i++) {
        uint8_t *slot = referent_slot(heap->vm, discovered[i]);
        Object *survivor = tracer->survivor(tracer, reference_load(layout, slot));
        if (survivor || strength != STRENGTH_FINAL) reference_write(layout, slot, survivor);
        if (!survivor) arrput(heap->references.cleared, discovered[i]);
    }
    arrclear(discovered);
}

static void keep_for_finalization(Heap *heap, Tracer *tracer, Object *reference) {
    const Vm *vm = heap->vm;
    uint8_t *slot = referent_slot(vm, reference);
    reference_write(&vm->layout, slot, tracer->keep(tracer, reference_load(&vm->layout, slot)));
    reference_write(&vm->layout, (uint8_t *)reference + vm->jdk.offsets[FIELD_Reference_next], reference);
}

void references_process(Heap *heap, Tracer *tracer) {
    References *references = &heap->references;
    references->is_discovering = false;
    sort_out(heap, tracer, STRENGTH_SOFT);
    sort_out(heap, tracer, STRENGTH_WEAK);
    ptrdiff_t first_final = arrlen(references->cleared);
    sort_out(heap, tracer, STRENGTH_FINAL);
    for (ptrdiff_t i = first_final; i < arrlen(references->cleared); i++) {
        keep_for_finalization(heap, tracer, references->cleared[i]);
    }
    sort_out(heap, tracer, STRENGTH_PHANTOM);
}

void references_visit_roots(References *references, RootVisitor *visitor) {
    root_visit(visitor, &references->pending);
    for (ptrdiff_t i = 0; i < arrlen(references->cleared); i++) root_visit(visitor, &references->cleared[i]);
}

static void set_pending(Thread *t, Object *head) {
    References *references = &t->vm->heap->references;
    if (t->vm->tracker) track_root(t, references->pending, head);
    references->pending = head;
}

static void advance_soft_clock(Vm *vm) {
    References *references = &vm->heap->references;
    PoolUsage usage = heap_usage(vm);
    references->free_after_collection = (uint64_t)(usage.committed - usage.used);
    const Class *soft = vm->jdk.classes[CLASS_SoftReference];
    if (!soft || !soft->mirror) return;
    references->soft_clock = clock_uptime_nanos(vm) / 1000000;
    JDK_VALUE(int64_t, vm, soft->mirror, SoftReference_clock) = references->soft_clock;
}

void references_hand_over(Thread *t) {
    References *references = &t->vm->heap->references;
    while (arrlen(references->cleared) > 0) {
        Object *reference = arrpop(references->cleared);
        JDK_STORE_REF(t, reference, Reference_discovered, references->pending);
        set_pending(t, reference);
    }
    if (references->pending && references->handler) scheduler_resume_idle(references->handler);
    advance_soft_clock(t->vm);
}

bool heap_has_pending_references(const Vm *vm) { return vm->heap->references.pending != NULL; }

Object *heap_take_pending_references(Thread *t) {
    Object *head = t->vm->heap->references.pending;
    set_pending(t, NULL);
    return head;
}

void heap_await_pending_references(Thread *t) {
    References *references = &t->vm->heap->references;
    references->handler = t;
    while (!references->pending && !thread_has_exception(t)) scheduler_idle(t);
    references->handler = NULL;
}

bool heap_reference_handler_is_idle(const Vm *vm) {
    return vm->heap->references.handler && !vm->heap->references.pending;
}

void references_free(References *references) {
    for (size_t i = 0; i < COUNT_OF(references->discovered); i++) arrfree(references->discovered[i]);
    arrfree(references->cleared);
}
