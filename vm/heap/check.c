#include "vm/heap/check.h"

#include "vm/heap/cards.h"
#include "vm/heap/mark.h"
#include "vm/heap/roots.h"

// As a class id or a reference it is far out of range.
enum { POISON = 0xdb };

static bool poisons(const Heap *heap) { return heap->flags->VerifyHeap || heap->flags->CollectEvery; }

void heap_poison(const Heap *heap, uint8_t *start, const uint8_t *end) {
    if (poisons(heap) && start < end) memset(start, POISON, (size_t)(end - start));
}

void heap_poison_free_blocks(const Heap *heap) {
    for (uint32_t bin = 0; poisons(heap) && bin < FREE_LIST_BINS; bin++) {
        const FreeBlock *blocks = heap->old.free.bins[bin];
        for (ptrdiff_t i = 0; i < arrlen(blocks); i++)
            heap_poison(heap, blocks[i].start, blocks[i].start + blocks[i].size);
    }
}

typedef struct {
    RootWalker roots;
    Heap *heap;
} RootCheck;

typedef struct {
    ObjectVisitor visitor;
    Heap *heap;
} ObjectCheck;

static const char *name_of(const Heap *heap, const Object *object) {
    return object_class(heap->vm, object)->name->text;
}

// The mark bitmap is borrowed to say where objects start.
static void check_header(ObjectVisitor *visitor, Object *object) {
    Heap *heap = ((ObjectCheck *)visitor)->heap;
    const uint32_t class_id = object_class_id(&heap->vm->layout, object);
    ASSERT(class_id < heap->vm->class_count && heap->vm->classes[class_id], "the object at %p has class id %u",
           (void *)object, class_id);
    ASSERT(!is_forwarded(object), "the %s at %p is forwarded", name_of(heap, object), (void *)object);
    uint64_t index = mark_index(heap, object);
    heap->mark_bits[index / MARK_BITS_PER_WORD] |= UINT64_C(1) << index % MARK_BITS_PER_WORD;
}

static bool is_object(const Heap *heap, const Object *object) {
    uintptr_t offset = heap_offset(&heap->vm->layout, object);
    return offset < heap->reserved_size && offset % OBJECT_ALIGNMENT == 0 && is_marked(heap, object);
}

static void check_references(ObjectVisitor *visitor, Object *object) {
    const Heap *heap = ((ObjectCheck *)visitor)->heap;
    const Layout *layout = &heap->vm->layout;
    for (SlotWalk walk = slot_walk(heap->vm, object); slot_walk_next(&walk);) {
        const Object *target = reference_load(layout, walk.slot);
        if (!target) continue;
        ASSERT(is_object(heap, target), "offset %td of the %s at %p holds %p, which is no object",
               walk.slot - walk.object, name_of(heap, object), (void *)object, (const void *)target);
        ASSERT(!in_old(heap, object) || in_old(heap, target) || card_is_dirty(layout, walk.slot),
               "offset %td of an old %s points at a young %s from a clean card", walk.slot - walk.object,
               name_of(heap, object), name_of(heap, target));
    }
}

static void check_root(RootVisitor *visitor, Object **slot) {
    const RootCheck *check = (RootCheck *)visitor;
    ASSERT(is_object(check->heap, *slot), "the root at %p, of kind %d in thread %u, holds %p, which is no object",
           (void *)slot, check->roots.kind, check->roots.thread ? check->roots.thread->id : 0, (void *)*slot);
}

static void check_roots(Heap *heap) {
    Vm *vm = heap->vm;
    RootCheck check = {.roots.visitor = {check_root}, .heap = heap};
    roots_walk_slots(heap, &check.roots);
    roots_visit_weak(heap, true, &check.roots.visitor);
    check.roots.kind = ROOT_CLASS;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        if (vm->classes[id]) root_visit(&check.roots.visitor, &vm->classes[id]->mirror);
    }
    for (ptrdiff_t id = 0; id < arrlen(vm->loaders); id++) {
        if (vm->loaders[id]) root_visit(&check.roots.visitor, &vm->loaders[id]->object);
    }
    for (ptrdiff_t id = 0; id < arrlen(vm->modules); id++) {
        if (vm->modules[id]) root_visit(&check.roots.visitor, &vm->modules[id]->object);
    }
}

static bool free_list_describes_gaps(const OldGeneration *old) {
    uint64_t bytes = 0, count = 0;
    for (uint32_t bin = 0; bin < FREE_LIST_BINS; bin++) {
        const FreeBlock *blocks = old->free.bins[bin];
        if ((arrlen(blocks) > 0) != (old->free.occupied >> bin & 1)) return false;
        for (ptrdiff_t i = 0; i < arrlen(blocks); i++, count++) {
            if (!space_holds(&old->space, blocks[i].start)) return false;
            if (*(const uint64_t *)blocks[i].start != (blocks[i].size | GAP_TAG)) return false;
            bytes += blocks[i].size;
        }
    }
    return bytes == old->free.bytes && count == old->free.count;
}

void heap_check_spaces(const Heap *heap) {
    const Space *const spaces[] = {&heap->eden, &heap->survivors[0], &heap->survivors[1], &heap->old.space};
    const uint8_t *floor = heap_address(&heap->vm->layout, OBJECT_ALIGNMENT);
    for (size_t i = 0; i < COUNT_OF(spaces); floor = spaces[i++]->end) {
        const Space *space = spaces[i];
        ASSERT(floor <= space->bottom && space->bottom <= space->top && space->top <= space->end,
               "space %d is filled from %p to %p, and ends at %p", space->id, (void *)space->bottom, (void *)space->top,
               (void *)space->end);
    }
    const OldGeneration *old = &heap->old;
    ASSERT(old->space.end <= old->limit, "old has grown past its limit");
    ASSERT(old->free.count == 0 || heap->vm->options->old_gen == OLD_GEN_FREE_LIST, "a compacted old has free blocks");
    CHECK(free_list_describes_gaps(old), "the free list is not that of old's gaps");
}

void heap_check(Heap *heap) {
    heap_walk_objects(heap->vm, &(ObjectCheck){{check_header}, heap}.visitor);
    heap_walk_objects(heap->vm, &(ObjectCheck){{check_references}, heap}.visitor);
    check_roots(heap);
    marks_clear(heap, &heap->eden);
    marks_clear(heap, heap->from);
    marks_clear(heap, heap->to);
    marks_clear(heap, &heap->old.space);
}
