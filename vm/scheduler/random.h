// SplitMix64 (Steele, Lea and Flood, 2014). Replay depends on the exact sequence, so it cannot be the C library's.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_mix(uint64_t bits) {
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

static inline Random random_seeded(uint64_t seed) { return (Random){random_mix(seed)}; }

static inline uint64_t random_next(Random *random) { return random_mix(random->state += UINT64_C(0x9e3779b97f4a7c15)); }

// `limit` is above 0.
static inline uint64_t random_below(Random *random, uint64_t limit) { return random_next(random) % limit; }

static inline bool random_one_in(Random *random, uint64_t odds) { return random_below(random, odds) == 0; }

// From 2^low to below 2^high, with each doubling equally likely.
static inline uint64_t random_magnitude(Random *random, uint32_t low, uint32_t high) {
    uint64_t least = UINT64_C(1) << (low + random_below(random, high - low));
    return least + random_below(random, least);
}
