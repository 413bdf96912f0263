// When objects go to the old generation, and when that calls for a full collection. All sizes are bytes.
#pragma once

#include "vm/options/flags.h"
#include "vm/sizing/average.h"

enum { AGE_COUNT = 16, HEAP_WORD = 8 };

// How much of a survivor space a young collection aims to fill.
uint64_t desired_survivor_bytes(const Flags *flags, uint64_t survivor_capacity);
// The age at which the next young collection promotes, from what the latest left in the survivor space at each age.
uint32_t tenuring_threshold_for(const Flags *flags, uint64_t survivor_capacity, const uint64_t by_age[AGE_COUNT]);

static inline bool size_is_pretenured(const Flags *flags, uint64_t size) {
    uint64_t threshold = (uint64_t)flags->PretenureSizeThreshold / HEAP_WORD * HEAP_WORD;
    return threshold > 0 && size >= threshold;
}

// What young collections have lately promoted. It starts as all zero.
typedef struct {
    Average bytes, deviation;
} PromotionHistory;

void promotion_sample(PromotionHistory *history, uint64_t bytes);
// The promotion guarantee: old can take all of young, or what such collections have lately promoted.
bool promotion_is_safe(const PromotionHistory *history, uint64_t old_available, uint64_t young_used);
// Whether a young collection that succeeded has left old so that a full one follows.
bool old_needs_collection(uint64_t old_free, uint64_t capacity, uint64_t capacity_before);
