#include "vm/sizing/tenuring.h"

#include "support/memory.h"

#include <math.h>
#include <sys/param.h>

enum { PROMOTED_WEIGHT = 10, PROMOTED_PADDING = 3, OLD_NEARLY_FULL = 10000 };

uint64_t desired_survivor_bytes(const Flags *flags, uint64_t survivor_capacity) {
    return align_down(survivor_capacity * flags->TargetSurvivorRatio / 100, HEAP_WORD);
}

uint32_t tenuring_threshold_for(const Flags *flags, uint64_t survivor_capacity, const uint64_t by_age[AGE_COUNT]) {
    uint64_t desired = desired_survivor_bytes(flags, survivor_capacity);
    uint32_t age = 1;
    for (uint64_t total = 0; age < AGE_COUNT; age++) {
        total += by_age[age];
        if (total > desired) break;
    }
    return MIN(age, flags->MaxTenuringThreshold);
}

void promotion_sample(PromotionHistory *history, uint64_t bytes) {
    average_sample(&history->bytes, (float)bytes, PROMOTED_WEIGHT);
    if (bytes == 0) return;
    history->deviation.samples = history->bytes.samples - 1; // so that both give a sample the same weight
    average_sample(&history->deviation, fabsf((float)bytes - history->bytes.value), PROMOTED_WEIGHT);
}

bool promotion_is_safe(const PromotionHistory *history, uint64_t old_available, uint64_t young_used) {
    uint64_t expected = (uint64_t)(history->bytes.value + PROMOTED_PADDING * history->deviation.value);
    return old_available >= MIN(expected, young_used);
}

bool old_needs_collection(uint64_t old_free, uint64_t capacity, uint64_t capacity_before) {
    return old_free < OLD_NEARLY_FULL || capacity > capacity_before;
}
