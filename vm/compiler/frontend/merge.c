// Where paths meet: phis, and the headers of loops.
#include <sys/param.h>

#include "support/bits.h"
#include "vm/compiler/frontend/builder.h"

#define EACH_PATH(path, first) for (Path *path = (first); path; path = path->next)

static Knowledge *common_knowledge(const Builder *b, Path *arrivals, uint32_t index, const IrBlock *join) {
    Knowledge *first = arrivals->slots[index].known;
    bool is_same = true;
    EACH_PATH(path, arrivals) is_same &= path->slots[index].known == first;
    if (is_same && first) return first;
    Knowledge *merged = IR_NEW(b->graph, Knowledge, 1);
    const FactKind kinds[] = {FACT_NOT_NULL, FACT_PASSED};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        bool holds = true;
        EACH_PATH(path, arrivals) holds = holds && is_known_in(path->block, path->slots[index].known, kinds[i], NULL);
        if (holds) learn_in(b, join, merged, kinds[i], NULL);
    }
    return merged;
}

// Where one path has the value only on the stack, the others could store theirs, or it could load it for a phi.
static SlotState merge_slot(const Builder *b, Path *arrivals, uint32_t index, IrBlock *join) {
    const SlotState *first = &arrivals->slots[index];
    bool is_same = true, is_stale = false, is_on_stack_only = false, is_empty = true;
    EACH_PATH(path, arrivals) {
        const SlotState *slot = &path->slots[index];
        is_same &= ir_same_value(slot->value, first->value);
        is_stale |= slot->is_stale;
        is_on_stack_only |= !slot->value && (!path->block->is_cold || join->is_cold);
        is_empty &= !slot->value && !slot->known;
    }
    if (is_empty) return (SlotState){0};
    if (is_same && first->value) return (SlotState){first->value, first->known, is_stale};
    Knowledge *known = common_knowledge(b, arrivals, index, join);
    if (is_on_stack_only && (!is_stale || join->loop_depth == 0)) {
        EACH_PATH(path, arrivals) path_flush(b, path, index);
        return (SlotState){.known = known};
    }
    IrNode *phi = ir_phi(b->graph, join);
    phi->known = known;
    EACH_PATH(path, arrivals) ir_add_input(b->graph, phi, path_value(b, path, index));
    return (SlotState){phi, known, is_stale};
}

// Paths that one payment covers go on under it, as if each had spent as much as the dearest.
static void merge_ticks(const Builder *b, Path *arrivals) {
    bool is_shared = arrivals->payment;
    int32_t most = 0;
    EACH_PATH(path, arrivals) {
        is_shared &= path->payment == arrivals->payment;
        most = MAX(most, path->paid_ticks);
    }
    EACH_PATH(path, arrivals) {
        if (!is_shared) {
            settle_ticks(b, path, 0);
        } else if (path->paid_ticks < most) {
            ir_append(b->graph, path->block, IR_refund_ticks, I64, NULL, 0)->constant = most - path->paid_ticks;
            path->paid_ticks = most;
        }
    }
}

static bool remembers(const Path *path, const RememberedLoad *load) {
    for (size_t i = 0; i < REMEMBERED_LOADS; i++) {
        const RememberedLoad *own = &path->loads[i];
        if (own->value == load->value && own->offset == load->offset && ir_same_value(own->base, load->base))
            return true;
    }
    return false;
}

static void merge_memory(Path *into, const Path *other, uint32_t depth) {
    into->watched |= other->watched;
    for (uint32_t i = 0; i <= depth; i++) {
        const IrNode *own = into->links[i], *its = other->links[i];
        if (own != its && !(own && its && own->is_needed && its->is_needed)) into->links[i] = NULL;
    }
    for (size_t i = 0; i < REMEMBERED_LOADS; i++) {
        if (into->loads[i].value && !remembers(other, &into->loads[i])) into->loads[i] = (RememberedLoad){0};
    }
}

static IrBlock *joining_block(const Builder *b, Path *arrivals) {
    IrBlock *dominator = arrivals->block;
    bool is_cold = true;
    EACH_PATH(path, arrivals) {
        dominator = ir_common_dominator(dominator, path->block);
        is_cold &= path->block->is_cold;
    }
    IrBlock *join = ir_block(b->graph, dominator);
    join->is_cold = is_cold;
    join->loop_depth = b->walk->loop_depth;
    return join;
}

Path *merge_paths(const Builder *b, Path *arrivals, uint32_t cell) {
    if (!arrivals || !arrivals->next) return arrivals;
    const Activation *a = b->walk->activation;
    IrBlock *join = joining_block(b, arrivals);
    EACH_PATH(path, arrivals) drop_dead_slots(b, path, cell);
    for (uint32_t i = 0, end = frame_end(a); i < end; i++) arrivals->slots[i] = merge_slot(b, arrivals, i, join);
    merge_ticks(b, arrivals);
    EACH_PATH(path, arrivals->next) merge_memory(arrivals, path, a->depth);
    EACH_PATH(path, arrivals) ir_jump(b->graph, path->block, join);
    arrivals->block = join;
    arrivals->restart = NULL;
    arrivals->next = NULL;
    return arrivals;
}

// What the loop does not write goes to the stack first, where calls and exits in the loop find it.
static IrNode *start_loop_slot(Builder *b, const FlowBlock *loop, IrBlock *header, uint32_t index) {
    const uint32_t base = b->walk->activation->base;
    const bool is_live = index >= base && bits_have(live_slots(b->walk, loop->first), index - base);
    const bool is_written = is_live && bits_have(loop->written, index - base);
    SlotState *slot = &b->path->slots[index];
    if (!is_written) path_flush(b, b->path, index);
    if (!is_written &&
        (!is_live || !bits_have(loop->read, index - base) || (slot->value && ir_is_constant(slot->value)))) {
        slot_drop_node(slot);
        return NULL;
    }
    IrNode *phi = ir_phi(b->graph, header);
    ir_add_input(b->graph, phi, path_value(b, b->path, index));
    if (!is_written) phi->known = slot->known;
    *slot = (SlotState){phi, knowledge_of(b, phi), is_written};
    return phi;
}

void enter_loop(Builder *b, const FlowBlock *block, Junction *junction) {
    Path *path = b->path;
    const Activation *innermost = b->walk->activation;
    IrBlock *header = junction->header = ir_block(b->graph, path->block);
    header->is_loop_header = true;
    header->loop_depth = b->walk->loop_depth;
    junction->phis = IR_NEW(b->graph, IrNode *, frame_end(innermost));
    drop_dead_slots(b, path, block->first);
    for (uint32_t i = 0, end = frame_end(innermost); i < end; i++)
        junction->phis[i] = start_loop_slot(b, block, header, i);
    place_links(b, false); // a call in the loop makes them needed
    settle_ticks(b, path, 0);
    forget_loads(path, true);
    path->restart = NULL;
    path->watched = UINT32_MAX;
    ir_jump(b->graph, path->block, header);
    path->block = header;
}

void close_loop(Builder *b, const Junction *junction) {
    for (uint32_t i = 0, end = frame_end(b->walk->activation); i < end; i++) {
        if (junction->phis[i]) ir_add_input(b->graph, junction->phis[i], path_value(b, b->path, i));
    }
    settle_ticks(b, b->path, 0);
    ir_jump(b->graph, b->path->block, junction->header);
    b->path = NULL;
}
