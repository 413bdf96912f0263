// What -XX:+VerifyHeap does, so that a stale pointer or a missed barrier fails at once and not much later.
#pragma once

#include "vm/model/vm.h"

// Asserts the invariants of state.h, and that every root and reference points at the start of an object.
void heap_check(Heap *heap);
// The part of that which is cheap enough for every collection: the spaces are in order, and old's books add up.
void heap_check_spaces(const Heap *heap);

// Under that flag or -XX:CollectEvery, these overwrite memory that objects have left. A range may be empty, or end
// before it starts.
void heap_poison(const Heap *heap, uint8_t *start, const uint8_t *end);
void heap_poison_free_blocks(const Heap *heap);
