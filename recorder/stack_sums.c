#include "recorder/stack_sums.h"

#include "support/fatal.h"
#include "support/memory.h"

enum { SLOT_COUNT = 1 << 19, PHASE_BITS = 2, WORD = 8 };

typedef struct {
    uint64_t tag; // the stack and the phase
    uint32_t objects, words;
} Slot;

struct StackSums {
    Store *store;
    Slot *slots; // by stack id, modulo SLOT_COUNT
    uint64_t highest_stack;
    uint64_t written, pending;
    StackTotalRow rows[BATCH_ROWS];
};

StackSums *stack_sums_create(Store *store) {
    StackSums *sums = NEW(StackSums);
    sums->store = store;
    sums->slots = memory_reserve(SLOT_COUNT * sizeof(Slot), "the totals per stack");
    return sums;
}

void stack_sums_free(StackSums *sums) {
    memory_unreserve(sums->slots, SLOT_COUNT * sizeof(Slot));
    free(sums);
}

static void write_pending(StackSums *sums) {
    store_batch(sums->store, (Batch){STREAM_STACK_TOTALS, sums->rows, sums->written + 1, sums->pending});
    sums->written += sums->pending;
    sums->pending = 0;
}

static void emit(StackSums *sums, const Slot *slot) {
    if (slot->objects == 0) return;
    uint64_t phase = slot->tag & ((1 << PHASE_BITS) - 1);
    sums->rows[sums->pending++] =
        (StackTotalRow){slot->tag >> PHASE_BITS, phase, slot->objects, (uint64_t)slot->words * WORD};
    if (sums->pending == BATCH_ROWS) write_pending(sums);
}

void stack_sums_add(StackSums *sums, const BirthRow *births, uint64_t count) {
    for (const BirthRow *birth = births; birth < births + count; birth++) {
        Slot *slot = &sums->slots[birth->stack % SLOT_COUNT];
        uint64_t tag = birth->stack << PHASE_BITS | birth->phase;
        uint64_t words = birth->size / WORD; // even the largest array has fewer than 2^32
        if (UNLIKELY(slot->tag != tag || slot->words + words > UINT32_MAX)) {
            emit(sums, slot);
            *slot = (Slot){.tag = tag};
            if (birth->stack > sums->highest_stack) sums->highest_stack = birth->stack;
        }
        slot->objects++;
        slot->words += (uint32_t)words;
    }
}

void stack_sums_finish(StackSums *sums) {
    for (uint64_t i = 0; i < SLOT_COUNT && i <= sums->highest_stack; i++) emit(sums, &sums->slots[i]);
    write_pending(sums);
}
