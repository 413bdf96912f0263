// The first word of an object's header, bit for bit as in HotSpot 17. Unsafe can read it, so where HotSpot keeps the
// address of a thread, lock record or monitor, Tenure keeps a number that does not depend on the host. The word is the
// same for every release; monitor_shown_mark gives Unsafe the form of a later one.
// In a compact header, the bits from MARK_CLASS_SHIFT up are the class's id, whatever the others hold.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    MARK_LOCK_MASK = 3,
    MARK_THIN = 0,      // the rest names a lock record, which holds the displaced word
    MARK_UNLOCKED = 1,  // or biased
    MARK_INFLATED = 2,  // the rest names a monitor, which holds the displaced word
    MARK_FORWARDED = 3, // only inside a collection
    MARK_BIAS_MASK = 7,
    MARK_BIASED = 5,
    MARK_AGE_SHIFT = 3,
    MARK_MAX_AGE = 15,
    MARK_HASH_SHIFT = 8,
    MARK_HASH_MASK = 0x7fffffff,
    MARK_EPOCH_SHIFT = 8,
    MARK_EPOCH_MASK = 3,
    MARK_OWNER_SHIFT = 10,
    MARK_CLASS_SHIFT = 42,
};

#define MARK_CLASS_BITS (UINT64_MAX << MARK_CLASS_SHIFT)

static inline bool mark_is_displaced(uint64_t mark) { return (mark & 1) == 0; }
static inline bool mark_is_biased(uint64_t mark) { return (mark & MARK_BIAS_MASK) == MARK_BIASED; }

// These take a word that is not displaced, and the hash one that is not biased.
static inline uint32_t mark_age(uint64_t mark) { return (uint32_t)(mark >> MARK_AGE_SHIFT) & MARK_MAX_AGE; }
static inline uint64_t mark_with_age(uint64_t mark, uint32_t age) {
    return (mark & ~((uint64_t)MARK_MAX_AGE << MARK_AGE_SHIFT)) | (uint64_t)age << MARK_AGE_SHIFT;
}
static inline int32_t mark_hash(uint64_t mark) { return (int32_t)(mark >> MARK_HASH_SHIFT & MARK_HASH_MASK); }
