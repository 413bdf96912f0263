// Lock elimination, for objects that stay in their thread but must still be allocated.
#include "vm/escape/points_to.h"
#include "vm/optimizer/edit.h"
#include "vm/optimizer/passes.h"

static bool is_lock_operation(const Optimizer *o, int32_t index) {
    uint8_t opcode = o->body.instructions[index].opcode;
    return (opcode == OP_monitorenter || opcode == OP_monitorexit) && values_are_used_by(&o->values, index);
}

// The instruction that allocated the locked object, or NO_VALUE.
static int32_t allocation_of(const Optimizer *o, int32_t operation) {
    int32_t maker = values_maker(&o->values, values_operands(&o->values, operation)[0]);
    return maker != NO_VALUE && instruction_allocates(&o->body.instructions[maker]) ? maker : NO_VALUE;
}

bool locks_eliminate(Optimizer *o) {
    PointsTo *graph = points_to_solve(o->summaries, &o->values, NULL);
    NodeSet kept = graph->outliving; // or locked under another name, which might pair with this one
    for (int32_t i = 0; i < o->values.length; i++)
        if (is_lock_operation(o, i) && allocation_of(o, i) == NO_VALUE)
            kept |= graph->targets[values_operands(&o->values, i)[0]];
    int32_t *removed = NULL;
    for (int32_t i = 0; i < o->values.length; i++) {
        int32_t allocation = is_lock_operation(o, i) ? allocation_of(o, i) : NO_VALUE;
        if (allocation == NO_VALUE || o->values.is_confused[allocation] || (graph->targets[allocation] & kept))
            continue;
        optimizer_claim(o, allocation);
        arrput(removed, i);
    }
    points_to_free(graph);
    bool changed = arrlen(removed) > 0;
    while (arrlen(removed) > 0) {
        int32_t index = arrpop(removed);
        Patch patch = patch_at(&o->body.instructions[index]);
        patch_add(&patch, OP_pop, 0);
        if (o->body.instructions[index].opcode == OP_monitorenter) patch_add(&patch, OP_count_eliminated, 0);
        body_replace(&o->body, index, &patch);
    }
    arrfree(removed);
    return changed;
}
