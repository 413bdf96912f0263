// Which slots the interpreter needs, if it is to go on at an instruction. A reference counts for as long as a
// collection would find it, used or not, since it keeps its object alive.
#pragma once

#include "vm/model/code.h"

typedef struct {
    bool references_at_returns; // the tracker looks there
    bool all_locals;            // a debugger may
} LivenessRules;

// Returns a set of Code.map_words words for each cell. The caller frees it.
uint64_t *liveness_find(const Code *code, LivenessRules rules);
