// Vector clocks, and the releases that carry them from one thread to another.
// All threads count one time, which only grows. A clock is a tree by thread id whose nodes are shared, so that a copy
// costs nothing and a join costs by what differs, however many threads there are.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { CLOCK_DIGIT_BITS = 4, CLOCK_WIDTH = 1 << CLOCK_DIGIT_BITS };

// A child is lower than its parent, by any amount.
typedef struct ClockNode {
    uint32_t users, height;
    union {
        uint64_t times[CLOCK_WIDTH]; // at height 0
        struct ClockNode *children[CLOCK_WIDTH];
    };
} ClockNode;

// For each thread, the time up to which its deeds are known. Starts zeroed.
typedef struct {
    ClockNode *root;
    uint64_t floor; // for all threads at once
} VectorClock;

static inline bool clock_knows(const VectorClock *clock, uint32_t thread, uint64_t time) {
    if (time <= clock->floor) return true;
    for (const ClockNode *node = clock->root; node;) {
        const uint32_t shift = node->height * CLOCK_DIGIT_BITS, digit = thread >> shift;
        if (digit >= CLOCK_WIDTH) return false;
        if (shift == 0) return time <= node->times[digit];
        thread -= digit << shift;
        node = node->children[digit];
    }
    return false;
}

void clock_raise(VectorClock *clock, uint32_t thread, uint64_t time);
void clock_assign(VectorClock *clock, const VectorClock *from);
void clock_clear(VectorClock *clock);

// Thousands of threads may join nearly the same two clocks, so the joins of subtrees are remembered. Starts zeroed.
enum { JOIN_CACHE_BITS = 16 };
typedef struct {
    struct {
        ClockNode *mine, *theirs, *joined; // it uses all three, so none changes
    } entries[1 << JOIN_CACHE_BITS];
} JoinCache;

void join_cache_clear(JoinCache *cache);

// What a thread knew at a time, and did until then. Starts zeroed, which is none.
typedef struct {
    VectorClock clock;
    uint64_t time;
    uint32_t thread;
    uint32_t last_acquirer : 31; // a thread that knows it all, or 0
    uint32_t is_mixed : 1;       // it also holds releases that `thread` did not know
} Release;

// In both, `known` is the clock of `thread`.
void release_add(JoinCache *cache, Release *release, const VectorClock *known, uint32_t thread, uint64_t time);
void release_acquire(JoinCache *cache, Release *release, VectorClock *known, uint32_t thread);
// Adds all that another holds.
void release_merge(JoinCache *cache, Release *release, const Release *other);
void release_clear(Release *release);
