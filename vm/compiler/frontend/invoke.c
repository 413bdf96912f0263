// Calling a method that has been chosen: in line, or through its entry.
#include <string.h>
#include <sys/param.h>

#include "support/bits.h"
#include "vm/compiler/dossier.h"
#include "vm/compiler/frontend/builder.h"

void rely_on(const Builder *b, Method *method) {
    method->is_relied_on = true;
    arrput(b->reliance->methods, method);
}

static uint32_t own_argument_count(const Builder *b) { return cell_argument_count(b->walk->code, b->walk->cell); }

static uint32_t argument_count(const Builder *b) {
    const Cell *cell = current_cell(b);
    const Operation operation = cell_operation(b->walk->code, cell);
    return own_argument_count(b) + ((operation == DO_call_site || operation == DO_call_handle_site) && cell[2].index);
}

static uint32_t source_slot(const Cell *call, uint32_t position) {
    return position == 0 ? call->c : position == 1 ? call->d : call->b + position;
}

IrNode *argument_value(Builder *b, uint32_t position) {
    const Cell *cell = current_cell(b);
    if (position == own_argument_count(b)) return kept_value(b, cell[2].cls, cell[2].index);
    return slot_value(b, source_slot(cell, position));
}

// An argument never lies above its own place, so none is overwritten before it is read.
void pass_arguments(Builder *b) {
    const Cell *cell = current_cell(b);
    for (uint32_t i = argument_count(b); i-- > 0;) {
        if (i == own_argument_count(b) || source_slot(cell, i) != cell->b + i)
            set_slot(b, cell->b + i, argument_value(b, i));
    }
}

static uint32_t callee_base(const Builder *b) { return b->walk->activation->base + current_cell(b)->b; }

IrNode *write_arguments(Builder *b) {
    pass_arguments(b);
    for (uint32_t i = 0; i < argument_count(b); i++) path_flush(b, b->path, callee_base(b) + i);
    return compute(b, IR_add, I64, b->graph->slots, constant(b, callee_base(b) * (int64_t)sizeof(Value)));
}

// Afterwards the interpreter can no longer make the call, but can take its result or its exception.
static void hand_over_arguments(Builder *b) {
    const Code *code = b->walk->code;
    const uint32_t index = b->walk->cell, first = current_cell(b)->b, base = b->walk->activation->base;
    const uint64_t *before = live_slots(b->walk, index), *after = live_slots(b->walk, following_cell(b));
    const uint64_t *references = code->maps + code->points[index].map;
    const bool keeps_all = code->handlers || code->is_synchronized || locals_are_shown(b->vm);
    pass_arguments(b);
    for (uint32_t slot = 0; slot < first; slot++) {
        if (!bits_have(before, slot) || !(keeps_all || bits_have(after, slot) || bits_have(references, slot)))
            b->path->slots[base + slot] = (SlotState){0};
    }
    const uint32_t end = base + first + argument_count(b);
    memset(b->path->slots + end, 0, (b->path->slot_capacity - end) * sizeof(SlotState));
}

void finish_call(Builder *b, IrNode *result) {
    if (result) set_slot(b, current_cell(b)->a, result);
    flow_to(b, following_cell(b));
}

void invoke_unknown(Builder *b, IrNode *code) {
    Path *path = b->path;
    hand_over_arguments(b);
    write_frames(b);
    settle_ticks(b, path, 0);
    IrNode *call = ADD_NODE(b, IR_call, I64, code);
    call->activation = b->walk->activation;
    call->constant = callee_base(b);
    for (uint32_t slot = 0; slot < callee_base(b); slot++) slot_drop_node(&path->slots[slot]);
    memset(path->slots + callee_base(b), 0, argument_count(b) * sizeof(SlotState));
    forget_loads(path, true);
    finish_call(b, call);
}

void spend_call(Builder *b, const Code *callee) {
    b->graph->highest_frame = MAX(b->graph->highest_frame, callee_base(b) + callee->local_slots);
    spend_tick(b);
    hook_arguments(b, callee);
}

static void invoke_in_line(Builder *b, Code *callee) {
    spend_call(b, callee);
    hand_over_arguments(b);
    Walk walk = walk_start(b, callee, callee_base(b));
    build_activation(b, &walk, 1);
    flow_all_to(b, walk.returns, following_cell(b));
}

void invoke(Builder *b, Code *callee) {
    rely_on(b, callee->method);
    if (!dossier_can_compile(callee)) {
        invoke_unknown(b, pointer(b, callee));
    } else if (callee->method == b->vm->jdk.methods[METHOD_Object_new] && callee->method->info->code_length == 1) {
        require_no_finalizer(b, argument_value(b, 0));
        spend_call(b, callee);
        finish_call(b, NULL);
    } else if (is_intrinsic(callee)) {
        invoke_intrinsic(b, callee);
    } else if (should_inline(b, callee)) {
        invoke_in_line(b, callee);
    } else {
        invoke_unknown(b, pointer(b, callee));
    }
}
