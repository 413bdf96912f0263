// The free blocks of a mark-sweep old generation, kept by size. It never touches the memory that it describes.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint8_t *start;
    uint64_t size;
} FreeBlock;

// A bin for each size below 256 bytes, then one for each power of two.
enum { FREE_LIST_BINS = 64 };

// Empty when zeroed.
typedef struct {
    FreeBlock *bins[FREE_LIST_BINS]; // growable arrays
    uint64_t occupied;               // a bit for each bin that is not empty
    uint64_t bytes, count;
} FreeList;

// Sizes are multiples of 8.
void free_list_add(FreeList *list, FreeBlock block);
// Finds a block of at least `size` bytes, from the smallest bin that is sure to have one if there is such a bin. The
// caller gets its first `size` bytes and the rest stays free. Returns the whole block, or one that starts at NULL.
FreeBlock free_list_take(FreeList *list, uint64_t size);
uint64_t free_list_largest(const FreeList *list);
// Also frees its C memory.
void free_list_clear(FreeList *list);
