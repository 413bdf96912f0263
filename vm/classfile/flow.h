// Which slots of a frame hold references, before each instruction, by type inference over the code.
// There is no liveness analysis: a local is a reference until it is overwritten, or merges with something else.
#pragma once

#include "vm/classfile/body.h"

enum { FLOW_UNREACHABLE = -1 };

typedef struct {
    int32_t *depths; // operand stack slots in use before each instruction, or FLOW_UNREACHABLE
    uint64_t *maps;
    uint32_t map_words;
} Flow;

// Returns false and fills `err` if the code is ill-formed, which verified code never is.
bool flow_analyze(Flow *flow, const Body *body, Error *err);
void flow_free(Flow *flow);

static inline bool flow_is_reference(const Flow *flow, int32_t instruction, uint32_t slot) {
    return flow->maps[(size_t)instruction * flow->map_words + slot / 64] >> (slot % 64) & 1;
}

// Bit n is local n, and bit max_locals + n is operand stack slot n. Bits above the stack's top are clear.
static inline const uint64_t *flow_references(const Flow *flow, int32_t instruction) {
    return flow->maps + (size_t)instruction * flow->map_words;
}
