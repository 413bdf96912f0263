// What each instruction of a translation reads, writes and leads to. None of it changes when the instruction is linked.
#pragma once

#include "vm/interpreter/operations.h"

// The instruction's own operation, or for one that is not linked, one of the same shape.
Operation cell_shape(const Code *code, uint32_t index);
uint32_t cell_after(const Code *code, uint32_t index);

static inline uint32_t cell_jump(uint32_t index, int32_t distance) {
    return (uint32_t)((int32_t)index + distance / (int32_t)sizeof(Cell));
}

// The places where it may go on without an exception, numbered from 0.
uint32_t cell_successor_count(const Code *code, uint32_t index);
uint32_t cell_successor(const Code *code, uint32_t index, uint32_t number);

// How many slots a call passes, without an appendix.
uint32_t cell_argument_count(const Code *code, uint32_t index);

// Adds slots to sets of Code.map_words words. What the collector reads does not count.
void cell_add_reads(const Code *code, uint32_t index, uint64_t *slots);
void cell_add_writes(const Code *code, uint32_t index, uint64_t *slots);

// Frame.locked, taken as one more slot.
static inline uint32_t lock_slot(const Code *code) {
    return code->local_slots + offsetof(Frame, locked) / sizeof(Value);
}

static inline bool operation_is_return(Operation operation) {
    return operation >= DO_return_void && operation <= DO_return_ref;
}
static inline bool operation_is_condition(Operation operation) {
    return operation >= DO_if_eq && operation <= DO_if_double_le;
}
static inline bool condition_has_constant(Operation operation) {
    return (operation >= DO_if_eq_constant && operation <= DO_if_le_constant) ||
           (operation >= DO_if_long_eq_constant && operation <= DO_if_long_le_constant);
}
// For DO_iadd to DO_lushr_constant.
static inline bool arithmetic_has_constant(Operation operation) { return (operation - DO_iadd) % 2; }
