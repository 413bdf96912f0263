// The time for which virtual threads blocked on their carriers: the table `pins`.
#pragma once

#include "vm/tracking/tracking.h"

typedef struct {
    uint64_t stack;
    uint64_t reason; // a PinReason
} PinKey;

typedef struct {
    bool is_pinned;
    PinKey key;
    int64_t since;
} ThreadPin;

typedef struct {
    PinKey key;
    uint64_t tick;
    uint32_t thread; // of the longest
    int64_t count, nanos, max_nanos;
} PinTotal;

typedef struct {
    PinTotal *totals; // hash map, of what has not been written
    int64_t write_nanos;
} Pins;

// Ends those that are under way, and writes all.
void pins_finish(Tracker *tracker);
