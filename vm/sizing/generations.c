#include "vm/sizing/generations.h"

#include "support/memory.h"

#include <inttypes.h>
#include <sys/param.h>

// The least that HotSpot gives each generation when no flag says otherwise.
#define DEFAULT_NEW_SIZE (1280 * KIB)
#define DEFAULT_OLD_SIZE INT64_C(5452592)
#define SMALLEST_YOUNG (3 * GENERATION_ALIGNMENT)
#define COMMIT_UNIT (4 * KIB)
#define SMALLEST_RESIZE (192 * KIB)

enum { YOUNG_BYTES_PER_THREAD = 5320 };

static uint64_t max_heap_size(const Flags *flags) {
    if (flags->MaxHeapSize) return align_up(flags->MaxHeapSize, HEAP_ALIGNMENT);
    int64_t share = MAX(flags->MaxRAM / 4, MIN(flags->MaxRAM / 2, 126 * MIB));
    return align_up(MAX(MIN(share, HEAP_SIZE_LIMIT), flags->InitialHeapSize), HEAP_ALIGNMENT);
}

static uint64_t initial_heap_size(const Flags *flags, uint64_t max_heap) {
    if (flags->InitialHeapSize) return align_up(flags->InitialHeapSize, HEAP_ALIGNMENT);
    int64_t least = MAX(flags->NewSize, DEFAULT_NEW_SIZE) + DEFAULT_OLD_SIZE;
    return MIN(align_up(MAX(flags->MaxRAM / 64, least), HEAP_ALIGNMENT), max_heap);
}

// Leaves room for three young spaces, and for old.
static uint64_t fit_young(uint64_t size, uint64_t heap_size) {
    return MIN(MAX(align_down(size, GENERATION_ALIGNMENT), SMALLEST_YOUNG), heap_size - GENERATION_ALIGNMENT);
}

static uint64_t young_share(const Flags *flags, uint64_t heap_size) {
    return MAX(heap_size / (flags->NewRatio + 1), DEFAULT_NEW_SIZE);
}

bool heap_sizes_from_flags(const Flags *flags, HeapSizes *sizes, Error *err) {
    uint64_t max = max_heap_size(flags), initial = initial_heap_size(flags, max);
    if (initial > max) {
        return error_set(err, "-Xms is %" PRIu64 " MiB, but may be at most -Xmx, %" PRIu64 " MiB", initial >> 20,
                         max >> 20);
    }
    uint64_t young_max = flags->MaxNewSize ? (uint64_t)flags->MaxNewSize : young_share(flags, max);
    sizes->young_max = fit_young(MAX(young_max, (uint64_t)flags->NewSize), max);
    uint64_t young_initial = initial == max ? sizes->young_max : MIN(young_share(flags, initial), sizes->young_max);
    sizes->young_initial = fit_young(flags->NewSize ? (uint64_t)flags->NewSize : young_initial, initial);
    if (initial == max) sizes->young_max = sizes->young_initial;

    sizes->old_max = max - sizes->young_max;
    sizes->old_initial = MIN(initial - sizes->young_initial, sizes->old_max);
    sizes->young_initial = MIN(initial - sizes->old_initial, sizes->young_max);
    return true;
}

uint64_t survivor_size(const Flags *flags, uint64_t young_size, uint64_t eden_used) {
    uint64_t survivor =
        MAX(align_down(young_size / (flags->SurvivorRatio + 2), GENERATION_ALIGNMENT), GENERATION_ALIGNMENT);
    if (young_size - 2 * survivor >= eden_used) return survivor;
    return MAX(align_down((young_size - eden_used) / 2, GENERATION_ALIGNMENT), GENERATION_ALIGNMENT);
}

uint64_t young_size_for(const Flags *flags, const HeapSizes *sizes, uint64_t old_capacity, uint32_t threads) {
    uint64_t size = old_capacity / flags->NewRatio + (uint64_t)threads * YOUNG_BYTES_PER_THREAD;
    return MAX(MIN(align_up(size, GENERATION_ALIGNMENT), sizes->young_max), sizes->young_initial);
}

uint64_t old_capacity_grown(uint64_t capacity, uint64_t object_size, uint64_t old_max) {
    return MIN(capacity + align_up(MAX(object_size, SMALLEST_RESIZE), COMMIT_UNIT), old_max);
}

// The capacity at which `free_percent` of it is free.
static uint64_t capacity_for(const HeapSizes *sizes, uint64_t used, int64_t free_percent) {
    if (free_percent == 100) return sizes->old_max;
    double capacity = (double)used / (1.0 - (double)free_percent / 100.0);
    return MAX((uint64_t)capacity, sizes->old_initial);
}

uint64_t old_capacity_after_full(const Flags *flags, const HeapSizes *sizes, OldUse old, uint32_t *shrink_percent) {
    uint64_t capacity = old.capacity;
    uint64_t least = capacity_for(sizes, old.used, flags->MinHeapFreeRatio);
    uint64_t most = capacity_for(sizes, old.used, flags->MaxHeapFreeRatio);
    uint32_t percent = *shrink_percent;
    *shrink_percent = 0;
    if (capacity < least)
        return least - capacity >= SMALLEST_RESIZE ? old_capacity_grown(capacity, least - capacity, sizes->old_max)
                                                   : capacity;
    uint64_t excess = 0;
    if (capacity > most) {
        excess = (capacity - most) / 100 * percent;
        *shrink_percent = percent == 0 ? 10 : MIN(percent * 4, 100);
    }
    // What was added for the young collection just before is given back at once.
    if (capacity > old.capacity_before) excess = MAX(excess, MIN(capacity - old.capacity_before, capacity - least));
    return excess >= SMALLEST_RESIZE ? capacity - align_down(MIN(excess, old.free_at_top), COMMIT_UNIT) : capacity;
}
