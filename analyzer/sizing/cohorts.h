// The objects of one space of a heap that is only imagined: their sizes and when they die. The dead may be forgotten at
// any time, and neighbours that share their fate are one entry, so the memory follows what is alive.
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t death; // the last reading of the allocation clock at which it is reachable
    uint64_t size : 58;
    uint64_t age : 4;
    uint64_t may_be_held : 1; // by an older object that dies with it; otherwise it is taken for the holder
    uint64_t lingers : 1;     // minor collections keep it even when it is dead
} Cohort;

// All zero is empty.
typedef struct {
    Cohort *all; // growable array, in the order of the space
    size_t next_sweep;
} Cohorts;

// `now` is the allocation clock.
void cohorts_add(Cohorts *cohorts, Cohort cohort, uint64_t now);
// Leaves `cohorts` empty, and returns its growable array, which the caller frees.
Cohort *cohorts_take(Cohorts *cohorts);
void cohorts_free(Cohorts *cohorts);
