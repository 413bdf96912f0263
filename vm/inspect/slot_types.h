// What each slot of a frame holds. A running frame knows only which slots are references.
#pragma once

#include "vm/classfile/body.h"

// The BasicType of each local and then each operand stack slot, just before an instruction: TYPE_INT for all that is
// narrower, and TYPE_VOID for a slot that cannot be read or is the second of two. The caller frees the result.
uint8_t *slot_types_infer(const Body *body, int32_t instruction);
