#include "vm/compiler/ir/ir.h"

#include <string.h>

#include "support/fatal.h"
#include "support/memory.h"

const IrOpInfo ir_op_info[] = {
#define IR(name, result, traits) {#name, BANK_##result, IS_##traits},
#include "vm/compiler/ir/ir.def"
};

enum { CHUNK_BYTES = 60 * 1024 };

void *ir_allocate(IrGraph *graph, size_t size) {
    void *block = obstack_alloc(&graph->memory, (int)size);
    ASSERT(block, "the graph's memory has not been started");
    return memset(block, 0, size);
}

static IrNode *new_node(IrGraph *graph, IrOp op, IrType type, uint32_t input_count) {
    IrNode *node = ir_allocate(graph, sizeof(IrNode) + input_count * sizeof(IrNode *));
    node->op = op;
    node->type = type;
    node->bank = ir_op_info[op].result;
    node->location = NO_LOCATION;
    node->id = graph->node_count++;
    node->input_count = input_count;
    node->inputs = (IrNode **)(node + 1);
    return node;
}

static IrNode *new_fixed(IrGraph *graph, FixedRegister which) {
    IrNode *node = new_node(graph, IR_fixed, I64, 0);
    node->constant = which;
    return node;
}

static void *allocate_chunk(long size) { return memory_alloc((size_t)size); }

void ir_start(IrGraph *graph) {
    *graph = (IrGraph){0};
    obstack_specify_allocation(&graph->memory, CHUNK_BYTES, sizeof(uint64_t), allocate_chunk, free);
    graph->slots = new_fixed(graph, FIXED_SLOTS);
    graph->thread = new_fixed(graph, FIXED_THREAD);
}

void ir_free(IrGraph *graph) { obstack_free(&graph->memory, NULL); }

IrNode *ir_constant(IrGraph *graph, int64_t bits) {
    IrNode *node = new_node(graph, IR_constant, I64, 0);
    node->constant = bits;
    return node;
}

IrNode *ir_append(IrGraph *graph, IrBlock *block, IrOp op, IrType type, IrNode *const *inputs, uint32_t count) {
    IrNode *node = new_node(graph, op, type, count);
    for (uint32_t i = 0; i < count; i++) node->inputs[i] = inputs[i];
    node->block = block;
    *(block->last ? &block->last->next : &block->first) = node;
    return block->last = node;
}

IrNode *ir_phi(IrGraph *graph, IrBlock *block) {
    IrNode *phi = new_node(graph, IR_phi, I64, 0);
    phi->block = block;
    phi->next = block->phis;
    return block->phis = phi;
}

// For an array of pointers that has doubled each time that it was full.
static void *with_room_for_one_more(IrGraph *graph, void *items, uint32_t count) {
    if (count == 0) return ir_allocate(graph, 2 * sizeof(void *));
    if (count == 1 || count & (count - 1)) return items;
    return memcpy(ir_allocate(graph, 2 * sizeof(void *) * count), items, count * sizeof(void *));
}

void ir_add_input(IrGraph *graph, IrNode *phi, IrNode *input) {
    phi->inputs = with_room_for_one_more(graph, phi->inputs, phi->input_count);
    phi->inputs[phi->input_count++] = input;
}

IrBlock *ir_block(IrGraph *graph, IrBlock *dominator) {
    IrBlock *block = IR_NEW(graph, IrBlock, 1);
    if (!dominator) return block;
    block->dominator = dominator;
    block->dominator_depth = dominator->dominator_depth + 1;
    block->loop_depth = dominator->loop_depth;
    block->is_cold = dominator->is_cold;
    return block;
}

IrNode *ir_end(IrGraph *graph, IrBlock *block, IrOp op, IrType type, IrNode *const *inputs, uint32_t count) {
    block->number = graph->block_count++;
    *(graph->last ? &graph->last->next : &graph->first) = block;
    graph->last = block;
    return ir_append(graph, block, op, type, inputs, count);
}

void ir_add_successor(IrGraph *graph, IrBlock *from, IrBlock *to) {
    from->successors = with_room_for_one_more(graph, from->successors, from->successor_count);
    from->successors[from->successor_count++] = to;
    to->predecessors = with_room_for_one_more(graph, to->predecessors, to->predecessor_count);
    to->predecessors[to->predecessor_count++] = from;
}

void ir_jump(IrGraph *graph, IrBlock *from, IrBlock *to) {
    ir_end(graph, from, IR_jump, I64, NULL, 0);
    ir_add_successor(graph, from, to);
}

bool ir_dominates(const IrBlock *above, const IrBlock *block) {
    while (block->dominator_depth > above->dominator_depth) block = block->dominator;
    return block == above;
}

IrBlock *ir_common_dominator(IrBlock *a, IrBlock *b) {
    while (a != b) {
        if (a->dominator_depth > b->dominator_depth) {
            a = a->dominator;
        } else {
            b = b->dominator;
        }
    }
    return a;
}

uint32_t ir_predecessor_index(const IrBlock *block, const IrBlock *predecessor) {
    for (uint32_t i = 0; i < block->predecessor_count; i++) {
        if (block->predecessors[i] == predecessor) return i;
    }
    UNREACHABLE("block %u does not lead to block %u", predecessor->number, block->number);
}
