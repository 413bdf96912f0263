// The young collection. Copies are scanned breadth first: those in to-space where they lie (Cheney), and promoted ones
// from a queue. All of old counts as live, and only its dirty cards are read.
#include "vm/heap/cards.h"
#include "vm/heap/check.h"
#include "vm/heap/collection.h"
#include "vm/heap/roots.h"
#include "vm/heap/state.h"
#include "vm/heap/store.h"

typedef struct {
    Object *object;
    uint64_t mark;
} Stranded;

typedef struct {
    Tracer tracer;
    RootWalker roots;
    RootVisitor weak_roots;
    Heap *heap;
    Vm *vm;
    Layout layout;
    Space to;
    uint8_t *old_bottom;
    uint8_t *scanned;   // how far to-space has been scanned
    Object **queue;     // growable array: kept outside to-space, and not yet scanned
    Stranded *stranded; // growable array: fitted nowhere, so each is forwarded to itself
    CollectionWork work;
} Scavenge;

#define SCAVENGE_OF(pointer, member) ((Scavenge *)((uint8_t *)(pointer)-offsetof(Scavenge, member)))

// Whether it is in eden or from-space. Not for NULL.
static inline bool is_condemned(const Scavenge *s, const Object *object) {
    return (const uint8_t *)object < s->old_bottom && !space_holds(&s->to, object);
}

// Most objects are a few words long, and a call to memcpy costs more than they do.
static inline void copy_words(uint8_t *to, const uint8_t *from, uint64_t size) {
    if (size >= 16 && size <= 32) {
        memcpy(to, from, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else {
        memcpy(to, from, size);
    }
}

static __attribute__((cold)) Object *strand(Scavenge *s, Object *object, uint32_t age) {
    arrput(s->stranded, ((Stranded){object, object->mark}));
    arrput(s->queue, object);
    forward_to(&s->layout, object, object);
    TraceSpace space = space_holds(&s->heap->eden, object) ? TRACE_EDEN : s->heap->from->id;
    if (s->vm->tracker) track_survivor(s->vm, object, object, space, age, MOVE_SURVIVED);
    return object;
}

static Object *promote(Scavenge *s, Object *object, uint64_t size, uint32_t age) {
    Object *copy = (Object *)old_allocate_growing(&s->heap->old, size);
    if (!copy) return strand(s, object, age);
    copy_words((uint8_t *)copy, (uint8_t *)object, size);
    forward_to(&s->layout, object, copy);
    arrput(s->queue, copy);
    MoveReason reason = age < s->heap->tenuring_threshold ? MOVE_OVERFLOW : MOVE_AGE;
    if (s->vm->tracker) track_survivor(s->vm, object, copy, TRACE_OLD, age, reason);
    return copy;
}

static Object *copy_object(Scavenge *s, Object *object) {
    CHECK(space_holds(&s->heap->eden, object) || space_holds(s->heap->from, object), "%p is stale", (void *)object);
    uint64_t size = object_size(s->vm, object);
    uint64_t *displaced =
        UNLIKELY(mark_is_displaced(object->mark)) ? s->heap->upcalls->displaced_mark(s->vm, object) : NULL;
    uint32_t age = mark_age(displaced ? *displaced : object->mark);
    s->work.objects++;
    s->work.moved_bytes += size;
    Object *copy = age < s->heap->tenuring_threshold ? (Object *)space_allocate(&s->to, size) : NULL;
    if (!copy) return promote(s, object, size, age);

    copy_words((uint8_t *)copy, (uint8_t *)object, size);
    age = MIN(age + 1, MARK_MAX_AGE);
    if (displaced) {
        *displaced = mark_with_age(*displaced, age);
    } else {
        copy->mark = mark_with_age(object->mark, age);
    }
    s->heap->survivor_bytes[age] += size;
    forward_to(&s->layout, object, copy);
    if (s->vm->tracker) track_survivor(s->vm, object, copy, s->to.id, age, MOVE_SURVIVED);
    return copy;
}

static inline Object *evacuate(Scavenge *s, Object *object) {
    return is_forwarded(object) ? forwardee(&s->layout, object) : copy_object(s, object);
}

static inline void scan_slot(Scavenge *s, uint8_t *slot, bool slot_is_old) {
    Object *target = reference_load(&s->layout, slot);
    if (!target) return;
    s->work.references++;
    if (is_condemned(s, target)) {
        target = evacuate(s, target);
        reference_write(&s->layout, slot, target);
    }
    if (slot_is_old && (uint8_t *)target < s->old_bottom) card_mark(&s->layout, slot);
}

// As in HotSpot, only a Reference that stays young is weak here: one in old holds its referent until a full collection.
static inline void scan_object(Scavenge *s, Object *object, bool is_old) {
    const uint8_t *referent = is_old ? NULL : referent_slot(s->vm, object);
    if (referent && !references_discover(s->heap, object)) referent = NULL;
    for (SlotWalk walk = slot_walk(s->vm, object); slot_walk_next(&walk);) {
        if (walk.slot != referent) scan_slot(s, walk.slot, is_old);
    }
}

static void scan_copies(Scavenge *s) {
    while (s->scanned < s->to.top || arrlen(s->queue) > 0) {
        while (s->scanned < s->to.top) {
            Object *object = (Object *)s->scanned;
            s->scanned += object_size(s->vm, object);
            scan_object(s, object, false);
        }
        Object **batch = s->queue;
        s->queue = NULL;
        for (ptrdiff_t i = 0; i < arrlen(batch); i++) scan_object(s, batch[i], in_old(s->heap, batch[i]));
        arrfree(batch);
    }
}

// ---- Dirty cards

static void scan_slots_between(Scavenge *s, const Object *object, uint8_t *start, uint8_t *end) {
    SlotWalk walk = slot_walk(s->vm, object);
    if (walk.next) {
        walk.next = MIN(MAX(walk.next, start), walk.end);
        walk.end = MAX(MIN(walk.end, end), walk.next);
    }
    while (slot_walk_next(&walk)) {
        if (walk.slot >= start && walk.slot < end) scan_slot(s, walk.slot, true);
    }
}

static void scan_old_range(Scavenge *s, uint8_t *start, uint8_t *end) {
    for (uint8_t *block = old_block_before(&s->heap->old, start); block < end;) {
        uint8_t *next = block + block_size(s->vm, block);
        if (next > start && !block_is_gap(block)) scan_slots_between(s, (Object *)block, start, end);
        block = next;
    }
}

// From the start of a group of cards.
static void scan_card_group(Scavenge *s, uint8_t *start, uint8_t *end) {
    uint8_t *first = card_of(&s->layout, start), *last = card_of(&s->layout, end - 1) + 1;
    for (uint8_t *card = first; (card = memchr(card, CARD_DIRTY, (size_t)(last - card)));) {
        uint8_t *run = start + (card - first) * CARD_SIZE;
        for (; card < last && *card == CARD_DIRTY; s->work.cards++) *card++ = CARD_CLEAN;
        scan_old_range(s, run, MIN(start + (card - first) * CARD_SIZE, end));
    }
}

// `top` is where old ended before anything was promoted.
static void scan_dirty_cards(Scavenge *s, uint8_t *top) {
    uint8_t *first = card_group_of(&s->layout, s->old_bottom), *last = card_group_of(&s->layout, top - 1) + 1;
    for (uint8_t *group = first; (group = memchr(group, CARD_DIRTY, (size_t)(last - group))); group++) {
        uint8_t *start = s->old_bottom + (group - first) * CARD_GROUP_SIZE;
        *group = CARD_CLEAN;
        scan_card_group(s, start, MIN(start + CARD_GROUP_SIZE, top));
    }
}

// ---- Roots and references

static void visit_root(RootVisitor *visitor, Object **slot) {
    Scavenge *s = SCAVENGE_OF(visitor, roots);
    s->work.roots += root_takes_time(s->heap, &s->roots);
    if (is_condemned(s, *slot)) *slot = evacuate(s, *slot);
}

static Object *survivor_of(Tracer *tracer, Object *object) {
    const Scavenge *s = (Scavenge *)tracer;
    if (!is_condemned(s, object)) return object;
    return is_forwarded(object) ? forwardee(&s->layout, object) : NULL;
}

static Object *keep(Tracer *tracer, Object *object) {
    Scavenge *s = (Scavenge *)tracer;
    visit_root(&s->roots.visitor, &object);
    scan_copies(s);
    return object;
}

static void visit_weak_root(RootVisitor *visitor, Object **slot) {
    *slot = survivor_of(&SCAVENGE_OF(visitor, weak_roots)->tracer, *slot);
}

// ---- Afterwards

// Empties the space, or turns all but its stranded objects into gaps.
static void vacate(Scavenge *s, Space *space) {
    if (!s->stranded) {
        heap_poison(s->heap, space->bottom, space->top);
        space->top = space->bottom;
        return;
    }
    for (uint8_t *block = space->bottom, *next; block < space->top; block = next) {
        next = block + block_size(s->vm, block);
        const Object *object = (Object *)block;
        if (block_is_gap(block) || (is_forwarded(object) && forwardee(&s->layout, object) == object)) continue;
        heap_poison(s->heap, block, next);
        gap_write(block, next);
    }
}

static void finish(Scavenge *s) {
    Heap *heap = s->heap;
    Space *from = heap->from;
    ASSERT(s->scanned == s->to.top && arrlen(s->queue) == 0, "a copy was made and never scanned");
    vacate(s, &heap->eden);
    vacate(s, from);
    for (ptrdiff_t i = 0; i < arrlen(s->stranded); i++) s->stranded[i].object->mark = s->stranded[i].mark;
    arrfree(s->stranded);
    *heap->to = s->to;
    heap->from = heap->to;
    heap->to = from;
    string_pool_refile(s->vm, false);
}

bool young_collect(Heap *heap, CollectionWork *work) {
    ASSERT(space_is_empty(heap->to), "to-space holds %ju bytes", (uintmax_t)space_used(heap->to));
    Vm *vm = heap->vm;
    Scavenge s = {.tracer = {survivor_of, keep},
                  .roots.visitor = {visit_root},
                  .weak_roots = {visit_weak_root},
                  .heap = heap,
                  .vm = vm,
                  .layout = vm->layout,
                  .to = *heap->to,
                  .old_bottom = heap->old.space.bottom,
                  .scanned = heap->to->bottom};
    uint8_t *old_top = heap->old.space.top;
    memset(heap->survivor_bytes, 0, sizeof heap->survivor_bytes);
    references_begin(&heap->references, false);

    metadata_visit_young(heap, &s.roots.visitor);
    roots_walk_slots(heap, &s.roots);
    scan_dirty_cards(&s, old_top);
    scan_copies(&s);
    references_process(heap, &s.tracer);
    roots_visit_weak(heap, false, &s.weak_roots);
    if (vm->tracker) track_gc_settle(vm);

    bool succeeded = !s.stranded;
    finish(&s);
    *work = s.work;
    return succeeded;
}

static void report_unmoved(Vm *vm, const Space *space) {
    for (uint8_t *block = space->bottom; block < space->top; block += block_size(vm, block)) {
        if (!block_is_gap(block)) track_survivor(vm, (Object *)block, (Object *)block, space->id, 0, MOVE_SURVIVED);
    }
}

void young_skip(Heap *heap) {
    if (!heap->vm->tracker) return;
    report_unmoved(heap->vm, &heap->eden);
    report_unmoved(heap->vm, heap->from);
    report_unmoved(heap->vm, heap->to);
    track_gc_settle(heap->vm);
}
