// The full collection: mark, plan where each object goes, adjust the pointers, and move. Objects slide down in the
// order old, eden, from, to: first into old, and once its committed part is full into those spaces in turn.
// With a free-list old generation, old is swept instead, and young objects go to whichever free block takes them.
#include "vm/heap/cards.h"
#include "vm/heap/check.h"
#include "vm/heap/mark.h"
#include "vm/heap/roots.h"
#include "vm/heap/store.h"

enum { SPACE_COUNT = 4, OLD_INDEX = 0 };
// Set in a forwarding word if the object's mark word is the next one in Compaction.saved_marks.
enum { HAS_SAVED_MARK = 4 };

typedef struct {
    RootWalker roots;
    Heap *heap;
    Vm *vm;
    Layout layout;
    bool sweeps;
    Space *spaces[SPACE_COUNT]; // in the order of sliding; each fills anew from its bottom
    Space before[SPACE_COUNT];  // how they were
    uint32_t filling;           // the index of the space that objects now slide into
    uint8_t *old_bottom;
    uint8_t *first_moved_in_old; // no object of old below it moves
    uint64_t *saved_marks;       // growable array, in the order of moving
    CollectionWork *work;
} Compaction;

// ---- Planning

// HotSpot resets every mark word that it can, and the age with it. It has to keep one that holds a hash or a lock.
static uint64_t mark_afterwards(const Compaction *c, Object *object) {
    uint64_t mark = object->mark, prototype = object_class(c->vm, object)->prototype_mark;
    if (mark == prototype || mark_is_displaced(mark)) return mark;
    if (mark_is_biased(mark) ? c->heap->upcalls->bias_survives(c->vm, object)
                             : mark_hash(mark) != 0 || mark_is_biased(prototype)) {
        return mark;
    }
    return c->heap->flags->ScavengeBeforeFullGC ? mark_with_age(prototype, mark_age(mark)) : prototype;
}

static void plan_move(Compaction *c, Object *object, uint8_t *destination, TraceSpace space) {
    uint64_t mark = mark_afterwards(c, object);
    if (c->vm->tracker) {
        uint32_t age = mark_age(mark_is_displaced(mark) ? *c->heap->upcalls->displaced_mark(c->vm, object) : mark);
        track_survivor(c->vm, object, (Object *)destination, space, age, MOVE_FULL_GC);
    }
    if (destination == (uint8_t *)object) {
        if (object->mark != mark) object->mark = mark;
        return;
    }
    forward_to(&c->layout, object, destination);
    if (mark == object_class(c->vm, object)->prototype_mark) return;
    object->mark |= HAS_SAVED_MARK;
    arrput(c->saved_marks, mark);
}

static void plan_old(Compaction *c) {
    OldGeneration *old = &c->heap->old;
    for (MarkWalk walk = mark_walk(c->heap, &c->before[OLD_INDEX]); mark_walk_next(&walk);) {
        uint8_t *start = (uint8_t *)walk.object;
        uint64_t size = object_size(c->vm, walk.object);
        if (c->sweeps) {
            free_list_add(&old->free, (FreeBlock){old->space.top, (uint64_t)(start - old->space.top)});
            old->space.top = start;
        }
        if (old->space.top != start) c->first_moved_in_old = MIN(c->first_moved_in_old, start);
        old_note_object(old, old->space.top, size);
        plan_move(c, walk.object, old->space.top, TRACE_OLD);
        old->space.top += size;
    }
}

// An object never slides past its own place, so there is always room.
static void plan_young_object(Compaction *c, Object *object) {
    uint64_t size = object_size(c->vm, object);
    uint8_t *destination = c->filling == OLD_INDEX || c->sweeps ? old_reserve(&c->heap->old, size) : NULL;
    if (destination) {
        plan_move(c, object, destination, TRACE_OLD);
        return;
    }
    c->filling = MAX(c->filling, OLD_INDEX + 1);
    while (!(destination = space_allocate(c->spaces[c->filling], size))) {
        c->filling++;
        ASSERT(c->filling < SPACE_COUNT, "no room to slide %ju bytes into", (uintmax_t)size);
    }
    plan_move(c, object, destination, c->spaces[c->filling]->id);
}

static void plan(Compaction *c) {
    for (uint32_t i = 0; i < SPACE_COUNT; i++) {
        c->before[i] = *c->spaces[i];
        c->spaces[i]->top = c->spaces[i]->bottom;
    }
    free_list_clear(&c->heap->old.free);
    c->heap->old.is_fragmented = false;
    plan_old(c);
    for (uint32_t i = OLD_INDEX + 1; i < SPACE_COUNT; i++) {
        for (MarkWalk walk = mark_walk(c->heap, &c->before[i]); mark_walk_next(&walk);)
            plan_young_object(c, walk.object);
    }
}

// ---- Adjusting

static inline Object *new_address(const Compaction *c, Object *object) {
    CHECK(is_marked(c->heap, object), "something that lives points at %p, which was not marked", (void *)object);
    if ((uint8_t *)object >= c->old_bottom && (uint8_t *)object < c->first_moved_in_old) return object;
    return is_forwarded(object) ? forwardee(&c->layout, object) : object;
}

static void adjust_root(RootVisitor *visitor, Object **slot) { *slot = new_address((Compaction *)visitor, *slot); }

// Marks the cards of the place that the object is going to.
static inline void adjust_object(const Compaction *c, Object *object) {
    uint8_t *destination = (uint8_t *)new_address(c, object);
    for (SlotWalk walk = slot_walk(c->vm, object); slot_walk_next(&walk);) {
        Object *target = reference_load(&c->layout, walk.slot);
        if (!target) continue;
        Object *moved = new_address(c, target);
        if (moved != target) reference_write(&c->layout, walk.slot, moved);
        if ((uint8_t *)moved < c->old_bottom) card_mark(&c->layout, destination + (walk.slot - walk.object));
    }
}

static void adjust(Compaction *c) {
    cards_clean(&c->layout, c->old_bottom, c->before[OLD_INDEX].top);
    roots_walk_slots(c->heap, &c->roots);
    roots_visit_weak(c->heap, true, &c->roots.visitor);
    metadata_visit_all(c->heap, &c->roots.visitor);
    for (uint32_t i = 0; i < SPACE_COUNT; i++) {
        for (MarkWalk walk = mark_walk(c->heap, &c->before[i]); mark_walk_next(&walk);) adjust_object(c, walk.object);
    }
}

// ---- Moving

static void move(Compaction *c) {
    size_t next_saved = 0;
    for (uint32_t i = 0; i < SPACE_COUNT; i++) {
        for (MarkWalk walk = mark_walk(c->heap, &c->before[i]); mark_walk_next(&walk);) {
            Object *destination = new_address(c, walk.object);
            if (destination == walk.object) continue;
            uint64_t size = object_size(c->vm, walk.object);
            memmove(destination, walk.object, size);
            destination->mark = destination->mark & HAS_SAVED_MARK ? c->saved_marks[next_saved++]
                                                                   : object_class(c->vm, destination)->prototype_mark;
            c->work->moved_bytes += size;
        }
    }
    ASSERT(next_saved == arrlenu(c->saved_marks), "%zu of %zu mark words were put back", next_saved,
           arrlenu(c->saved_marks));
}

static void finish(Compaction *c) {
    for (uint32_t i = 0; i < SPACE_COUNT; i++) {
        marks_clear(c->heap, &c->before[i]);
        heap_poison(c->heap, c->spaces[i]->top, c->before[i].top);
    }
    heap_poison_free_blocks(c->heap);
    old_write_gaps(&c->heap->old);
    string_pool_refile(c->vm, true);
    arrfree(c->saved_marks);
}

void full_collect(Heap *heap, FullMode mode, CollectionWork *work) {
    Vm *vm = heap->vm;
    Compaction c = {.roots.visitor = {adjust_root},
                    .heap = heap,
                    .vm = vm,
                    .layout = vm->layout,
                    .sweeps = vm->options->old_gen == OLD_GEN_FREE_LIST && mode == FULL_NORMAL,
                    .spaces = {&heap->old.space, &heap->eden, heap->from, heap->to},
                    .old_bottom = heap->old.space.bottom,
                    .first_moved_in_old = heap->old.limit,
                    .work = work};
    mark_heap(heap, mode == FULL_LAST_RESORT, work);
    plan(&c);
    if (vm->tracker) track_gc_settle(vm);
    metadata_unload(heap);
    adjust(&c);
    move(&c);
    finish(&c);
}
