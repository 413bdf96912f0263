// Finds the name that a mistyped one was meant to be.
#pragma once

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *best; // NULL while no candidate is close enough
    size_t distance;
} Spelling;

Spelling spelling_start(const char *typed);
// Of equally close candidates, the first is kept.
void spelling_consider(Spelling *spelling, const char *candidate);
