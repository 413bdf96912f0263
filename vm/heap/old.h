// The old generation. It grows and shrinks at its end. Objects go to its top or, once a sweep has left free blocks
// below the top, into those; each free block is a gap.
#pragma once

#include "vm/heap/free_list.h"
#include "vm/heap/space.h"

typedef struct {
    Space space;
    uint8_t *limit;     // that space.end can grow to
    uint8_t **blocks;   // for each card that an object touches: a block that starts at or before the card
    FreeList free;      // always empty under --old-gen compact
    bool is_fragmented; // since the latest full collection, an object did not fit though there were bytes enough
    uint32_t shrink_percent;
} OldGeneration;

void old_create(OldGeneration *old, uint8_t *bottom, uint64_t initial_size, uint64_t max_size);
void old_destroy(OldGeneration *old);

static inline uint64_t old_used(const OldGeneration *old) { return space_used(&old->space) - old->free.bytes; }
static inline uint64_t old_free(const OldGeneration *old) { return space_free(&old->space) + old->free.bytes; }
// Free, with all that it may still grow by.
static inline uint64_t old_available(const OldGeneration *old) {
    return old_free(old) + (uint64_t)(old->limit - old->space.end);
}

// Both return NULL if there is no room. The caller makes the memory an object before anything walks the space.
uint8_t *old_allocate(OldGeneration *old, uint64_t size);
uint8_t *old_allocate_growing(OldGeneration *old, uint64_t size);

// For a full collection: finds room without writing to it, or growing. Call old_write_gaps once objects have moved.
uint8_t *old_reserve(OldGeneration *old, uint64_t size);
void old_write_gaps(OldGeneration *old);
// For a full collection: an object stays where it is, or will move there.
void old_note_object(OldGeneration *old, uint8_t *start, uint64_t size);

// Where to start walking to reach the objects on the card that begins at `card`.
uint8_t *old_block_before(const OldGeneration *old, const uint8_t *card);

// After a full collection: follows MinHeapFreeRatio and MaxHeapFreeRatio.
void old_resize(Heap *heap, uint64_t capacity_before);
