// Decides which unordered accesses are the program's races, and lists those.
#pragma once

#include "vm/races/shadows.h"

typedef struct {
    const Shadow *shadow;
    uint32_t index; // of the field or element
    Access first, second;
    bool first_writes, second_writes;
} Conflict;

__attribute__((cold)) void conflict_note(Races *races, const Conflict *conflict);
