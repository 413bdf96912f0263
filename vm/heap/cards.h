// The card table. Stores mark cards anywhere in the heap, but only those of old are ever read or cleaned.
#pragma once

#include "vm/model/vm.h"

#include <string.h>

enum { CARD_SIZE = 1 << CARD_SHIFT, CARD_CLEAN = 0 };

static inline uint8_t *card_of(const Layout *layout, const uint8_t *address) {
    return &layout->cards[(uintptr_t)address >> CARD_SHIFT];
}

static inline uint8_t *card_start(const Layout *layout, const uint8_t *card) {
    return layout->base + ((size_t)(card - card_of(layout, layout->base)) << CARD_SHIFT);
}

// Sets every card that the range touches.
static inline void cards_fill(const Layout *layout, const uint8_t *start, const uint8_t *end, uint8_t value) {
    if (start < end)
        memset(card_of(layout, start), value, (size_t)(card_of(layout, end - 1) - card_of(layout, start)) + 1);
}
