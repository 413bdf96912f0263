#include "vm/heap/free_list.h"

#include "support/containers.h"
#include "support/fatal.h"

#include <sys/param.h>

enum { EXACT_BINS = 32, FIRST_RANGE_LOG = 8 };

static uint32_t highest_bit(uint64_t value) { return 63 - (uint32_t)__builtin_clzll(value); }

static uint32_t bin_of(uint64_t size) {
    if (size / 8 < EXACT_BINS) return size / 8;
    return MIN(EXACT_BINS + highest_bit(size) - FIRST_RANGE_LOG, FREE_LIST_BINS - 1);
}

void free_list_add(FreeList *list, FreeBlock block) {
    if (block.size == 0) return;
    ASSERT(block.size % 8 == 0, "a free block of %ju bytes", (uintmax_t)block.size);
    uint32_t bin = bin_of(block.size);
    arrput(list->bins[bin], block);
    list->occupied |= UINT64_C(1) << bin;
    list->bytes += block.size;
    list->count++;
}

static FreeBlock split(FreeList *list, uint32_t bin, ptrdiff_t index, uint64_t size) {
    FreeBlock block = list->bins[bin][index];
    ASSERT(block.size >= size, "bin %u gives %ju bytes for %ju", bin, (uintmax_t)block.size, (uintmax_t)size);
    arrdelswap(list->bins[bin], index);
    if (arrlen(list->bins[bin]) == 0) list->occupied &= ~(UINT64_C(1) << bin);
    list->bytes -= block.size;
    list->count--;
    free_list_add(list, (FreeBlock){block.start + size, block.size - size});
    return block;
}

FreeBlock free_list_take(FreeList *list, uint64_t size) {
    uint32_t own = bin_of(size);
    ptrdiff_t last = arrlen(list->bins[own]) - 1;
    if (last >= 0 && list->bins[own][last].size >= size) return split(list, own, last, size);
    uint64_t larger = list->occupied & (~UINT64_C(1) << own);
    if (larger) {
        uint32_t bin = (uint32_t)__builtin_ctzll(larger);
        return split(list, bin, arrlen(list->bins[bin]) - 1, size);
    }
    for (ptrdiff_t i = last; i >= 0; i--) {
        if (list->bins[own][i].size >= size) return split(list, own, i, size);
    }
    return (FreeBlock){0};
}

uint64_t free_list_largest(const FreeList *list) {
    if (!list->occupied) return 0;
    const FreeBlock *bin = list->bins[highest_bit(list->occupied)];
    uint64_t largest = 0;
    for (ptrdiff_t i = 0; i < arrlen(bin); i++) largest = MAX(largest, bin[i].size);
    return largest;
}

void free_list_clear(FreeList *list) {
    for (uint32_t bin = 0; bin < FREE_LIST_BINS; bin++) arrfree(list->bins[bin]);
    *list = (FreeList){0};
}
