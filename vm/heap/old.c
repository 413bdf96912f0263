#include "vm/heap/cards.h"
#include "vm/heap/state.h"

#include <sys/mman.h>

static size_t block_table_size(const OldGeneration *old) {
    return (size_t)(old->limit - old->space.bottom) / CARD_SIZE * sizeof *old->blocks;
}

void old_create(OldGeneration *old, uint8_t *bottom, uint64_t initial_size, uint64_t max_size) {
    *old = (OldGeneration){.space = {bottom, bottom, bottom + initial_size, TRACE_OLD}, .limit = bottom + max_size};
    old->blocks = memory_reserve(block_table_size(old), "the old generation's block table");
}

void old_destroy(OldGeneration *old) {
    memory_unreserve(old->blocks, block_table_size(old));
    free_list_clear(&old->free);
}

void old_note_object(OldGeneration *old, uint8_t *start, uint64_t size) {
    uint64_t offset = (uint64_t)(start - old->space.bottom);
    CHECK(start >= old->space.bottom && start + size <= old->space.end, "an object at %p is outside old",
          (void *)start);
    for (uint64_t card = align_up(offset, CARD_SIZE); card < offset + size; card += CARD_SIZE) {
        old->blocks[card / CARD_SIZE] = start;
    }
}

// Of the cards that begin in a gap, only the last can hold an object.
static void write_gap(OldGeneration *old, uint8_t *start, uint8_t *end) {
    gap_write(start, end);
    uint64_t last_card = align_down((uint64_t)(end - 1 - old->space.bottom), CARD_SIZE);
    if (old->space.bottom + last_card >= start) old->blocks[last_card / CARD_SIZE] = start;
}

uint8_t *old_block_before(const OldGeneration *old, const uint8_t *card) {
    uint8_t *block = old->blocks[(card - old->space.bottom) / CARD_SIZE];
    ASSERT(block >= old->space.bottom && block <= card, "the card at %p is entered from %p", (const void *)card,
           (void *)block);
    return block;
}

// Returns the block whose first `size` bytes it took.
static FreeBlock take(OldGeneration *old, uint64_t size) {
    FreeBlock block = old->free.bytes >= size ? free_list_take(&old->free, size) : (FreeBlock){0};
    if (!block.start) block = (FreeBlock){space_allocate(&old->space, size), size};
    if (block.start) {
        old_note_object(old, block.start, size);
    } else if (old_available(old) >= size && (uint64_t)(old->limit - old->space.top) < size) {
        old->is_fragmented = true;
    }
    return block;
}

uint8_t *old_reserve(OldGeneration *old, uint64_t size) { return take(old, size).start; }

uint8_t *old_allocate(OldGeneration *old, uint64_t size) {
    FreeBlock block = take(old, size);
    if (block.size > size) write_gap(old, block.start + size, block.start + block.size);
    return block.start;
}

void old_write_gaps(OldGeneration *old) {
    for (uint32_t bin = 0; bin < FREE_LIST_BINS; bin++) {
        const FreeBlock *blocks = old->free.bins[bin];
        for (ptrdiff_t i = 0; i < arrlen(blocks); i++)
            write_gap(old, blocks[i].start, blocks[i].start + blocks[i].size);
    }
}

uint8_t *old_allocate_growing(OldGeneration *old, uint64_t size) {
    uint8_t *start = old_allocate(old, size);
    if (start) return start;
    uint64_t most = (uint64_t)(old->limit - old->space.bottom);
    old->space.end = old->space.bottom + old_capacity_grown(space_capacity(&old->space), size, most);
    return old_allocate(old, size);
}

void old_resize(Heap *heap, uint64_t capacity_before) {
    Space *space = &heap->old.space;
    OldUse use = {old_used(&heap->old), space_free(space), space_capacity(space), capacity_before};
    uint64_t capacity = old_capacity_after_full(heap->flags, &heap->sizes, use, &heap->old.shrink_percent);
    space->end = space->bottom + capacity;
    // Only advice: the host keeps the memory if it fails.
    if (capacity < use.capacity) madvise(space->end, use.capacity - capacity, MADV_DONTNEED);
}
