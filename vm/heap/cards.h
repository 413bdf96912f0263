// The card table, and above it a table of groups of cards that spares a young collection reading the clean parts.
// Stores mark both anywhere in the heap, but only those of old are ever read or cleaned.
#pragma once

#include "vm/model/vm.h"

#include <string.h>

enum { CARD_SIZE = 1 << CARD_SHIFT, CARD_GROUP_SIZE = 1 << CARD_GROUP_SHIFT, CARD_CLEAN = 0 };

static inline uint8_t *card_of(const Layout *layout, const uint8_t *address) {
    return &layout->cards[(uintptr_t)address >> CARD_SHIFT];
}

static inline uint8_t *card_group_of(const Layout *layout, const uint8_t *address) {
    return &layout->card_groups[(uintptr_t)address >> CARD_GROUP_SHIFT];
}

static inline bool card_is_dirty(const Layout *layout, const uint8_t *address) {
    return *card_of(layout, address) == CARD_DIRTY && *card_group_of(layout, address) == CARD_DIRTY;
}

// These two set every card that the range touches.
static inline void cards_mark(const Layout *layout, const uint8_t *start, const uint8_t *end) {
    if (start == end) return;
    uint8_t *card = card_of(layout, start), *group = card_group_of(layout, start);
    memset(card, CARD_DIRTY, (size_t)(card_of(layout, end - 1) - card) + 1);
    memset(group, CARD_DIRTY, (size_t)(card_group_of(layout, end - 1) - group) + 1);
}

static inline void cards_clean(const Layout *layout, const uint8_t *start, const uint8_t *end) {
    if (start == end) return;
    uint8_t *card = card_of(layout, start);
    memset(card, CARD_CLEAN, (size_t)(card_of(layout, end - 1) - card) + 1);
}
