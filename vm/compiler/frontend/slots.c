// The slots of a path: which of them the Java stack has, and bringing it up to date.
#include <string.h>
#include <sys/param.h>

#include "support/bits.h"
#include "vm/compiler/frontend/builder.h"

Path *path_copy(const Builder *b, const Path *path, IrBlock *block) {
    Path *copy = memcpy(IR_NEW(b->graph, Path, 1), path, sizeof *path);
    copy->block = block;
    copy->next = NULL;
    copy->slot_capacity = frame_end(b->walk->activation);
    copy->slots = IR_NEW(b->graph, SlotState, copy->slot_capacity);
    memcpy(copy->slots, path->slots, copy->slot_capacity * sizeof(SlotState));
    return copy;
}

void path_make_room(const Builder *b, Path *path, uint32_t slot_count) {
    if (slot_count <= path->slot_capacity) return;
    SlotState *slots = IR_NEW(b->graph, SlotState, slot_count);
    if (path->slots) memcpy(slots, path->slots, path->slot_capacity * sizeof *slots);
    path->slots = slots;
    path->slot_capacity = slot_count;
}

static IrNode *access_slot(const Builder *b, const Path *path, IrOp op, uint32_t outer_slot, IrNode *stored) {
    IrNode *const inputs[] = {b->graph->slots, NULL, stored};
    IrNode *node = ir_append(b->graph, path->block, op, I64, inputs, stored ? 3 : 2);
    node->constant = (int64_t)(outer_slot * sizeof(Value));
    return node;
}

IrNode *path_value(const Builder *b, Path *path, uint32_t outer_slot) {
    SlotState *slot = &path->slots[outer_slot];
    if (slot->value) return slot->value;
    slot->value = access_slot(b, path, IR_load, outer_slot, NULL);
    slot->value->known = slot->known;
    slot->known = knowledge_of(b, slot->value);
    return slot->value;
}

void path_flush(const Builder *b, Path *path, uint32_t outer_slot) {
    SlotState *slot = &path->slots[outer_slot];
    if (!slot->is_stale) return;
    access_slot(b, path, IR_store, outer_slot, slot->value);
    slot->is_stale = false;
    path->restart = NULL;
}

IrNode *slot_value(Builder *b, uint32_t slot) { return path_value(b, b->path, b->walk->activation->base + slot); }

void set_slot(Builder *b, uint32_t slot, IrNode *value) {
    Path *path = b->path;
    SlotState *state = &path->slots[b->walk->activation->base + slot];
    if (ir_same_value(state->value, value)) return;
    // Going back past this would keep the old value in a register.
    if (state->is_stale && slot < b->walk->code->local_slots) path->restart = NULL;
    *state = (SlotState){value, ir_is_constant(value) ? NULL : knowledge_of(b, value), true};
}

void drop_dead_slots(const Builder *b, Path *path, uint32_t cell) {
    const Activation *a = b->walk->activation;
    const uint64_t *live = live_slots(b->walk, cell);
    for (uint32_t slot = a->base, end = frame_end(a); slot < end; slot++) {
        if (!bits_have(live, slot - a->base)) path->slots[slot] = (SlotState){0};
    }
}

void prepare_restart(Builder *b) {
    Path *path = b->path;
    if (path->restart) return;
    const Activation *a = b->walk->activation;
    const uint64_t *live = live_slots(b->walk, b->walk->cell);
    struct obstack *memory = &b->graph->memory;
    obstack_blank(memory, sizeof(FrameState));
    uint32_t count = 0;
    for (uint32_t slot = 0, end = frame_end(a); slot < end; slot++) {
        if (!path->slots[slot].is_stale || (slot >= a->base && !bits_have(live, slot - a->base))) continue;
        obstack_grow(memory, (&(StaleSlot){slot, path->slots[slot].value}), sizeof(StaleSlot));
        count++;
    }
    path->restart = obstack_finish(memory);
    *path->restart = (FrameState){a, b->walk->cell, count, -1};
    path->restart_ticks = 0;
}

IrExit *exit_from_here(Builder *b, ExitReason reason) {
    prepare_restart(b);
    Path *path = b->path;
    const IrExit wanted = {path->restart, path->payment, path->restart_ticks - path->paid_ticks, reason, -1};
    IrExit *exit = path->exits[reason];
    if (exit && exit->state == wanted.state && exit->payment == wanted.payment && exit->refund == wanted.refund)
        return exit;
    exit = path->exits[reason] = IR_NEW(b->graph, IrExit, 1);
    *exit = wanted;
    return exit;
}

void place_links(Builder *b, bool are_needed) {
    Path *path = b->path;
    for (const Walk *walk = b->walk; walk; walk = walk->caller) {
        IrNode **link = &path->links[walk->activation->depth];
        if (!*link) {
            *link = ir_append(b->graph, path->block, IR_link_frame, I64, NULL, 0);
            (*link)->activation = walk->activation;
        }
        (*link)->is_needed |= are_needed;
    }
}

void link_frames(Builder *b) {
    Path *path = b->path;
    const Activation *innermost = b->walk->activation;
    place_links(b, true);
    access_slot(b, path, IR_store, activation_frame_slot(innermost) + offsetof(Frame, pc) / sizeof(Value),
                pointer(b, current_cell(b)));
    note_effect(b);
}

void write_frames(Builder *b) {
    for (uint32_t slot = 0, end = b->path->slot_capacity; slot < end; slot++) path_flush(b, b->path, slot);
    link_frames(b);
    b->path->watched = UINT32_MAX;
}

IrNode *frame_address(Builder *b, const Activation *activation) {
    return compute(b, IR_add, I64, b->graph->slots,
                   constant(b, activation_frame_slot(activation) * (int64_t)sizeof(Value)));
}

void show_frame(Builder *b, IrNode *frame) {
    store(b, I64, b->graph->thread, offsetof(Thread, stack.frame), frame);
    save_budget(b);
}
