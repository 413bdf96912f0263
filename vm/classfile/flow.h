// What the slots of a frame hold before each instruction, by type inference over the code.
// There is no liveness analysis: a local is a reference until it is overwritten, or merges with something else.
#pragma once

#include "vm/classfile/body.h"

enum { FLOW_UNREACHABLE = -1 };

typedef struct {
    int32_t *depths; // operand stack slots in use before each instruction, or FLOW_UNREACHABLE
    uint64_t *maps;  // for each instruction, a bit map for each type that is followed; references come first
    uint32_t map_words, type_count;
} Flow;

// Both return false and fill `err` if the code is ill-formed, which verified code never is, or too large.
// The first follows only references, and the second primitives too.
bool flow_analyze(Flow *flow, const Body *body, Error *err);
bool flow_analyze_all_types(Flow *flow, const Body *body, Error *err);
void flow_free(Flow *flow);

// Bit n is local n, and bit max_locals + n is operand stack slot n. Bits above the stack's top are clear.
static inline const uint64_t *flow_references(const Flow *flow, int32_t instruction) {
    return flow->maps + (size_t)instruction * flow->type_count * flow->map_words;
}

static inline bool flow_is_reference(const Flow *flow, int32_t instruction, uint32_t slot) {
    return flow_references(flow, instruction)[slot / 64] >> (slot % 64) & 1;
}

// TYPE_INT for all that is narrower. TYPE_VOID for a slot that cannot be read, is the second of two, or holds a type
// that was not followed.
BasicType flow_slot_type(const Flow *flow, int32_t instruction, uint32_t slot);
