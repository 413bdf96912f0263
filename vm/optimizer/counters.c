// Where a method counts how warm it is.
#include "vm/classfile/flow.h"
#include "vm/escape/points_to.h"
#include "vm/optimizer/edit.h"
#include "vm/optimizer/optimizer.h"
#include "vm/optimizer/passes.h"

// The objects that exist when a frame is taken over stay real, so an outer loop gets the first chance.
enum { WARM = 1000, WARM_IN_OUTER_LOOP = 30000 };

static bool may_make_objects(const Body *body) {
    for (const Instruction *at = body->instructions; at < body->instructions + arrlen(body->instructions); at++)
        if (instruction_allocates(at) || (instruction_is_call(at) && instruction_result(body, at) == TYPE_REFERENCE))
            return true;
    return false;
}

// For each instruction, 1 + the last one that jumps back to it, or 0. The caller frees the result.
static int32_t *find_loop_ends(const Body *body) {
    int32_t *ends = NEW_ARRAY(int32_t, arrlen(body->instructions));
    for (int32_t i = 0; i < arrlen(body->instructions); i++) {
        for (int32_t k = 0; k < instruction_target_count(body, &body->instructions[i]); k++) {
            int32_t target = *instruction_target(body, &body->instructions[i], k);
            if (target <= i) ends[target] = i + 1;
        }
    }
    return ends;
}

static void add_counter(Body *body, int32_t index, int32_t shift, int32_t warmth) {
    Patch patch = patch_at(&body->instructions[index + shift]);
    patch_add(&patch, OP_warm, warmth)->second = index;
    body_insert(body, index + shift, &patch);
}

// At the loops from `first` on, and at the entry if that is 0.
static void add_counters(Body *body, const Flow *flow, const int32_t *loop_ends, int32_t first) {
    int32_t length = (int32_t)arrlen(body->instructions), added = 0, outer_end = 0;
    for (int32_t i = first; i < length; i++) {
        if (flow->depths[i] != 0 || (i > 0 && !loop_ends[i])) continue;
        add_counter(body, i, added++, i < outer_end ? WARM_IN_OUTER_LOOP : WARM);
        if (loop_ends[i] > outer_end) outer_end = loop_ends[i];
    }
}

void optimizer_add_counters(Body *body) {
    Flow flow;
    Error err;
    bool is_small =
        arrlen(body->instructions) <= MAX_OPTIMIZED_LENGTH && body->max_locals + body->max_stack <= MAX_OPTIMIZED_SLOTS;
    if (!is_small || !may_make_objects(body) || !flow_analyze(&flow, body, &err)) return;
    int32_t *loop_ends = find_loop_ends(body);
    add_counters(body, &flow, loop_ends, 0);
    body_mark_targets(body);
    free(loop_ends);
    flow_free(&flow);
}

bool optimizer_start_at(Body *body, int32_t start) {
    Flow flow;
    Error err;
    if (!flow_analyze(&flow, body, &err)) return false;
    for (uint32_t slot = 0; slot <= body->max_locals; slot++) // one more, so that the array exists
        arrput(body->entry_references, flow_is_reference(&flow, start, slot));
    int32_t *loop_ends = find_loop_ends(body), after = loop_ends[start];
    for (int32_t i = 0; i < start; i++)
        if (loop_ends[i] > after) after = loop_ends[i];
    if (after > 0) add_counters(body, &flow, loop_ends, after); // what follows the loop may not have run yet
    free(loop_ends);
    flow_free(&flow);
    Patch patch = patch_at(&body->instructions[start]);
    if (start > 0) patch_add(&patch, OP_goto, start + 1);
    body_insert_at_entry(body, &patch);
    return true;
}
