// Sets of small numbers, in words that the caller owns.
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline uint32_t bits_words(uint32_t limit) { return (limit + 63) / 64; }

static inline bool bits_have(const uint64_t *set, uint32_t number) { return set[number / 64] >> number % 64 & 1; }
static inline void bits_add(uint64_t *set, uint32_t number) { set[number / 64] |= UINT64_C(1) << number % 64; }
static inline void bits_remove(uint64_t *set, uint32_t number) { set[number / 64] &= ~(UINT64_C(1) << number % 64); }

// Returns whether the set has grown.
static inline bool bits_add_all(uint64_t *set, const uint64_t *more, uint32_t words) {
    uint64_t added = 0;
    for (uint32_t i = 0; i < words; i++) {
        added |= more[i] & ~set[i];
        set[i] |= more[i];
    }
    return added != 0;
}

// In these three, both ends are included.
static inline uint64_t bits_in_word(uint32_t word, uint32_t from, uint32_t to) {
    return (word == from / 64 ? UINT64_MAX << from % 64 : UINT64_MAX) &
           (word == to / 64 ? UINT64_MAX >> (63 - to % 64) : UINT64_MAX);
}

static inline bool bits_any_between(const uint64_t *set, uint32_t from, uint32_t to) {
    for (uint32_t word = from / 64; word <= to / 64; word++) {
        if (set[word] & bits_in_word(word, from, to)) return true;
    }
    return false;
}

static inline void bits_add_between(uint64_t *set, uint32_t from, uint32_t to) {
    for (uint32_t word = from / 64; word <= to / 64; word++) set[word] |= bits_in_word(word, from, to);
}

// The least member that is not below `from`, or UINT32_MAX.
static inline uint32_t bits_next(const uint64_t *set, uint32_t words, uint32_t from) {
    for (uint32_t word = from / 64; word < words; word++) {
        const uint64_t members = word == from / 64 ? set[word] & UINT64_MAX << from % 64 : set[word];
        if (members) return word * 64 + (uint32_t)__builtin_ctzll(members);
    }
    return UINT32_MAX;
}

#define FOR_EACH_BIT(number, set, words) \
    for (uint32_t number = bits_next(set, words, 0); number != UINT32_MAX; number = bits_next(set, words, number + 1))
