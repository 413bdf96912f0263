#include "vm/heap/mark.h"

#include "vm/heap/roots.h"

#include <string.h>

// Objects wait this many turns between leaving the stack and being read, while their memory is fetched.
enum { PREFETCH_DISTANCE = 8 };

typedef struct {
    Tracer tracer;
    RootWalker roots;
    RootVisitor weak_roots;
    Heap *heap;
    const Vm *vm;
    uintptr_t base;
    uint64_t *bits;
    Object **stack; // growable array: marked, and not yet scanned
    CollectionWork work;
} Marker;

#define MARKER_OF(pointer, member) ((Marker *)((uint8_t *)(pointer)-offsetof(Marker, member)))

static inline void mark(Marker *marker, Object *object) {
    if (!object) return;
    uint64_t index = ((uintptr_t)object - marker->base) / OBJECT_ALIGNMENT;
    uint64_t *word = &marker->bits[index / MARK_BITS_PER_WORD], bit = UINT64_C(1) << index % MARK_BITS_PER_WORD;
    if (*word & bit) return;
    *word |= bit;
    arrput(marker->stack, object);
}

static inline void scan(Marker *marker, Object *object) {
    const Vm *vm = marker->vm;
    const Class *cls = object_class(vm, object);
    const uint8_t *referent = referent_slot(vm, object);
    if (referent && !references_discover(marker->heap, object)) referent = NULL;
    marker->work.objects++;
    for (SlotWalk walk = slot_walk(vm, object); slot_walk_next(&walk); marker->work.references++) {
        if (walk.slot != referent) mark(marker, reference_load(&vm->layout, walk.slot));
    }
    mark(marker, cls->mirror);
    if (UNLIKELY(class_implies_references(cls))) object_walk_implied(vm, object, &marker->roots.visitor);
}

static void drain(Marker *marker) {
    Object *waiting[PREFETCH_DISTANCE];
    for (uint64_t head = 0, tail = 0;;) {
        while (tail - head < PREFETCH_DISTANCE && arrlen(marker->stack) > 0) {
            Object *object = arrpop(marker->stack);
            __builtin_prefetch(object);
            waiting[tail++ % PREFETCH_DISTANCE] = object;
        }
        if (head == tail) return;
        scan(marker, waiting[head++ % PREFETCH_DISTANCE]);
    }
}

static void visit_root(RootVisitor *visitor, Object **slot) {
    Marker *marker = MARKER_OF(visitor, roots);
    marker->work.roots += root_takes_time(marker->heap, &marker->roots);
    mark(marker, *slot);
}

static Object *survivor_of(Tracer *tracer, Object *object) {
    return is_marked(((Marker *)tracer)->heap, object) ? object : NULL;
}

static Object *keep(Tracer *tracer, Object *object) {
    mark((Marker *)tracer, object);
    drain((Marker *)tracer);
    return object;
}

static void visit_weak_root(RootVisitor *visitor, Object **slot) {
    *slot = survivor_of(&MARKER_OF(visitor, weak_roots)->tracer, *slot);
}

void mark_heap(Heap *heap, bool clear_all_soft, CollectionWork *work) {
    Marker marker = {.tracer = {survivor_of, keep},
                     .roots.visitor = {visit_root},
                     .weak_roots = {visit_weak_root},
                     .heap = heap,
                     .vm = heap->vm,
                     .base = heap->vm->layout.base,
                     .bits = heap->mark_bits};
    references_begin(&heap->references, clear_all_soft);
    heap_walk_roots(heap->vm, &marker.roots);
    drain(&marker);
    references_process(heap, &marker.tracer);
    roots_visit_weak(heap, true, &marker.weak_roots);
    arrfree(marker.stack);
    *work = marker.work;
}

void marks_clear(Heap *heap, const Space *space) {
    MarkWalk walk = mark_walk(heap, space);
    memset(heap->mark_bits + (walk.next_word - heap->mark_bits), 0,
           (size_t)(walk.end - walk.next_word) * sizeof(uint64_t));
}
