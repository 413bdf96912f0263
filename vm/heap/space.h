// A space is a range of the heap that is filled from the bottom up.
// Invariant: from bottom to top it is a row of blocks, each an object or a gap, except for the unused ends of TLABs.
#pragma once

#include "schemas/words.h"
#include "support/fatal.h"
#include "vm/model/mark_word.h"
#include "vm/model/object.h"
#include "vm/options/flag_list.h"

typedef struct {
    uint8_t *bottom, *top, *end;
    TraceSpace id;
} Space;

static inline uint64_t space_capacity(const Space *space) { return (uint64_t)(space->end - space->bottom); }
static inline uint64_t space_used(const Space *space) { return (uint64_t)(space->top - space->bottom); }
static inline uint64_t space_free(const Space *space) { return (uint64_t)(space->end - space->top); }
static inline bool space_is_empty(const Space *space) { return space->top == space->bottom; }

static inline bool space_holds(const Space *space, const void *address) {
    return (uintptr_t)address - (uintptr_t)space->bottom < space_used(space);
}

// NULL if there is no room.
static inline uint8_t *space_allocate(Space *space, uint64_t size) {
    if (size > space_free(space)) return NULL;
    space->top += size;
    return space->top - size;
}

// Inside a collection, the mark word of an object that moves holds its new offset in the heap.
static inline bool is_forwarded(const Object *object) { return (object->mark & MARK_LOCK_MASK) == MARK_FORWARDED; }

static inline void forward_to(const Layout *layout, Object *object, const void *destination) {
    CHECK(!is_forwarded(object), "the object at %p is moved twice", (void *)object);
    object->mark = object_class_bits(layout, object) | heap_offset(layout, destination) | MARK_FORWARDED;
}

static inline Object *forwardee(const Layout *layout, const Object *object) {
    return (Object *)heap_address(layout, align_down(object->mark & ~MARK_CLASS_BITS, OBJECT_ALIGNMENT));
}

// A gap is unused memory between objects. Its first word is its size with these bits, which no mark word has.
#define GAP_TAG (UINT64_C(1) << (MARK_CLASS_SHIFT - 1) | MARK_FORWARDED)
_Static_assert(2 * HEAP_SIZE_LIMIT <= INT64_C(1) << (MARK_CLASS_SHIFT - 1), "offsets and sizes leave the tag free");

static inline void gap_write(uint8_t *start, const uint8_t *end) {
    CHECK(start <= end && ((uintptr_t)start | (uintptr_t)end) % OBJECT_ALIGNMENT == 0, "a gap from %p to %p",
          (void *)start, (const void *)end);
    if (start != end) *(uint64_t *)start = (uint64_t)(end - start) | GAP_TAG;
}

static inline bool block_is_gap(const uint8_t *block) { return (*(const uint64_t *)block & GAP_TAG) == GAP_TAG; }

static inline uint64_t block_size(const Vm *vm, const uint8_t *block) {
    return block_is_gap(block) ? *(const uint64_t *)block & ~GAP_TAG : object_size(vm, (const Object *)block);
}
