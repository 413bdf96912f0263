#include "vm/compiler/frontend/liveness.h"

#include <string.h>

#include "support/bits.h"
#include "vm/compiler/frontend/cells.h"

typedef struct {
    const Code *code;
    LivenessRules rules;
    uint64_t *live;
    uint64_t *needed, *written; // room for the cell at hand
} Solver;

static uint64_t *live_at(const Solver *s, uint32_t index) { return s->live + (size_t)index * s->code->map_words; }

// A handler starts with a new operand stack.
static void add_needs_of_handlers(const Solver *s, int32_t instruction) {
    const Code *code = s->code;
    for (const CodeHandler *handler = code->handlers; handler < arrend(code->handlers); handler++) {
        if (instruction < handler->start || instruction >= handler->end) continue;
        FOR_EACH_BIT(slot, live_at(s, handler->target), code->map_words) {
            if (slot < code->local_slots) bits_add(s->needed, slot);
        }
    }
}

static void add_needs_of_stop(const Solver *s, uint32_t index) {
    const Code *code = s->code;
    const Point *point = &code->points[index];
    const Operation shape = cell_shape(code, index);
    if (s->rules.references_at_returns || !operation_is_return(shape))
        bits_add_all(s->needed, code->maps + point->map, code->map_words);
    if (code->is_synchronized && index > 1) bits_add(s->needed, lock_slot(code));
    if (s->rules.all_locals && code->local_slots > 0) bits_add_between(s->needed, 0, code->local_slots - 1);
    add_needs_of_handlers(s, point->instruction);
}

static bool update(const Solver *s, uint32_t index) {
    const Code *code = s->code;
    const uint32_t words = code->map_words;
    memset(s->needed, 0, 2 * sizeof(uint64_t) * words);
    for (uint32_t i = 0, count = cell_successor_count(code, index); i < count; i++)
        bits_add_all(s->needed, live_at(s, cell_successor(code, index, i)), words);
    cell_add_writes(code, index, s->written);
    for (uint32_t i = 0; i < words; i++) s->needed[i] &= ~s->written[i];
    cell_add_reads(code, index, s->needed);
    if (code->points[index].has_map) add_needs_of_stop(s, index);
    return bits_add_all(live_at(s, index), s->needed, words);
}

uint64_t *liveness_find(const Code *code, LivenessRules rules) {
    Solver s = {code, rules, NEW_ARRAY(uint64_t, (size_t)(code->cell_count + 2) * code->map_words), NULL, NULL};
    s.needed = live_at(&s, code->cell_count);
    s.written = s.needed + code->map_words;
    uint32_t *starts = NEW_ARRAY(uint32_t, code->cell_count), count = 0;
    for (uint32_t index = 0; index < code->cell_count; index = cell_after(code, index)) starts[count++] = index;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = count; i-- > 0;) changed |= update(&s, starts[i]);
    }
    free(starts);
    return s.live;
}
