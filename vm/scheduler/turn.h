// One stretch for which a thread runs. A list of them says how a run was scheduled, in terms that still mean
// something when some are left out.
#pragma once

#include <stdint.h>

// --turns has these numbers, in this order.
typedef struct {
    uint32_t thread; // its id, or its carrier's
    // It is preempted before its `visit`th access with that SharedAccess.key; if `visit` is 0, it runs until it blocks.
    uint32_t key, visit;
    uint32_t follows_timeout; // 1 if it ended a sleep, or a wait that ran out
} Turn;

enum { TURN_NUMBERS = sizeof(Turn) / sizeof(uint32_t) };
