// The first phase of a full collection: a bit is set for the first word of each object that is kept.
#pragma once

#include "vm/heap/collection.h"
#include "vm/heap/state.h"

enum { MARK_BITS_PER_WORD = 64 };

static inline uint64_t mark_index(const Heap *heap, const void *address) {
    return heap_offset(&heap->vm->layout, address) / OBJECT_ALIGNMENT;
}

static inline bool is_marked(const Heap *heap, const Object *object) {
    uint64_t index = mark_index(heap, object);
    return heap->mark_bits[index / MARK_BITS_PER_WORD] >> index % MARK_BITS_PER_WORD & 1;
}

// Marks all that is reachable, settles the references, and clears the weak roots of the rest.
void mark_heap(Heap *heap, bool clear_all_soft, CollectionWork *work);
// Clears the bits of a space up to its top.
void marks_clear(Heap *heap, const Space *space);

// The marked objects of a space in order of address, without reading any memory of the space:
// `for (MarkWalk w = mark_walk(heap, space); mark_walk_next(&w);) use(w.object)`.
typedef struct {
    Object *object;
    uint64_t bits; // what is left of the present word
    const uint64_t *next_word, *end;
    uint8_t *next_address; // that of the first bit of next_word
} MarkWalk;

static inline MarkWalk mark_walk(const Heap *heap, const Space *space) {
    uint64_t first = mark_index(heap, space->bottom), end = align_up(mark_index(heap, space->top), MARK_BITS_PER_WORD);
    return (MarkWalk){.next_word = heap->mark_bits + first / MARK_BITS_PER_WORD,
                      .end = heap->mark_bits + end / MARK_BITS_PER_WORD,
                      .next_address = space->bottom};
}

static inline bool mark_walk_next(MarkWalk *walk) {
    while (walk->bits == 0) {
        if (walk->next_word == walk->end) return false;
        walk->bits = *walk->next_word++;
        walk->next_address += MARK_BITS_PER_WORD * OBJECT_ALIGNMENT;
    }
    walk->object =
        (Object *)(walk->next_address - (MARK_BITS_PER_WORD - __builtin_ctzll(walk->bits)) * OBJECT_ALIGNMENT);
    walk->bits &= walk->bits - 1;
    return true;
}
