// The news that no later event or row will add to the totals of a context or of an allocation site. Those are then
// written for the last time, and leave memory.
#pragma once

#include <stdint.h>

// Once a context is retired, those that have it as their sibling get no more events either.
typedef struct {
    enum { RETIRED_CONTEXT, RETIRED_SITE } kind;
    uint32_t id;
} Retirement;
