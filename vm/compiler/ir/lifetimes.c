#include "vm/compiler/ir/lifetimes.h"

#include <string.h>
#include <sys/param.h>

#include "support/bits.h"
#include "support/fatal.h"

typedef struct {
    IrBlock *block;
    uint32_t from, to;
    uint64_t *live_in, *defined; // sets of travellers
} BlockLife;

// A traveller is a value that is read outside its block. Few are, so only they are in the sets.
typedef struct {
    IrGraph *graph;
    Lifetimes lifetimes;
    BlockLife *blocks;       // by number
    IrNode **nodes;          // by half their position
    IrNode **travellers;     // from 1
    uint32_t *traveller_ids; // by IrNode.id, or 0
    uint32_t traveller_count, words;
} Finder;

static void note_use(Finder *f, IrNode *value, const IrBlock *where) {
    if (!ir_is_computed(value) || value->block == where || f->traveller_ids[value->id]) return;
    f->traveller_ids[value->id] = ++f->traveller_count;
    f->travellers[f->traveller_count] = value;
}

static void number_nodes(Finder *f) {
    uint32_t position = 0;
    IR_EACH_BLOCK(block, f->graph) {
        BlockLife *life = &f->blocks[block->number];
        *life = (BlockLife){.block = block, .from = position};
        IR_EACH_NODE(phi, block->phis) {
            for (uint32_t i = 0; i < phi->input_count; i++) note_use(f, phi->inputs[i], NULL);
        }
        IR_EACH_NODE(node, block->first) {
            position += 2;
            f->nodes[position / 2] = node;
            f->lifetimes.of[node->id].position = position;
            for (uint32_t i = 0, uses = ir_use_count(node); i < uses; i++) note_use(f, *ir_use(node, i), block);
        }
        life->to = position;
        position += 2;
    }
    f->lifetimes.position_count = position;
}

static void start_sets(Finder *f) {
    f->words = bits_words(f->traveller_count + 1);
    IR_EACH_BLOCK(block, f->graph) {
        BlockLife *life = &f->blocks[block->number];
        life->live_in = IR_NEW(f->graph, uint64_t, 2 * f->words);
        life->defined = life->live_in + f->words;
        IR_EACH_NODE(node, block->first) {
            for (uint32_t i = 0, uses = ir_use_count(node); i < uses; i++) {
                const IrNode *used = *ir_use(node, i);
                if (ir_is_computed(used) && used->block != block) bits_add(life->live_in, f->traveller_ids[used->id]);
            }
        }
    }
    for (uint32_t i = 1; i <= f->traveller_count; i++) bits_add(f->blocks[f->travellers[i]->block->number].defined, i);
}

static void find_live_out(const Finder *f, const IrBlock *block, uint64_t *live) {
    memset(live, 0, f->words * sizeof *live);
    for (uint32_t i = 0; i < block->successor_count; i++) {
        const IrBlock *successor = block->successors[i];
        bits_add_all(live, f->blocks[successor->number].live_in, f->words);
        const uint32_t edge = successor->phis ? ir_predecessor_index(successor, block) : 0;
        IR_EACH_NODE(phi, successor->phis) {
            if (ir_is_computed(phi->inputs[edge])) bits_add(live, f->traveller_ids[phi->inputs[edge]->id]);
        }
    }
}

static void solve(const Finder *f, uint64_t *live) {
    bool has_loops = false;
    for (bool changed = true; changed; changed &= has_loops) {
        changed = false;
        for (const BlockLife *life = f->blocks + f->graph->block_count; life-- > f->blocks;) {
            has_loops |= life->block->is_loop_header;
            find_live_out(f, life->block, live);
            for (uint32_t i = 0; i < f->words; i++) live[i] &= ~life->defined[i];
            changed |= bits_add_all(life->live_in, live, f->words);
        }
    }
}

// Blocks are taken last to first, so a new span never lies after the value's others.
static void reach(const Finder *f, const IrNode *value, const BlockLife *life, uint32_t to) {
    Lifetime *lifetime = &f->lifetimes.of[value->id];
    if (lifetime->spans && lifetime->spans->from <= to + 2) {
        lifetime->spans->from = life->from;
        return;
    }
    Span *span = IR_NEW(f->graph, Span, 1);
    *span = (Span){life->from, to, lifetime->spans};
    lifetime->spans = span;
}

static float frequency(const IrBlock *block) {
    enum { DEEPEST = 6, BITS_PER_LOOP = 3, COLD_SHARE = 32 };
    const float often = (float)(1 << BITS_PER_LOOP * MIN(block->loop_depth, DEEPEST));
    return block->is_cold ? often / COLD_SHARE : often;
}

static void add_spans(const Finder *f, const BlockLife *life, uint64_t *live) {
    const float weight = frequency(life->block);
    find_live_out(f, life->block, live);
    FOR_EACH_BIT(i, live, f->words) reach(f, f->travellers[i], life, life->to);
    for (uint32_t position = life->to; position > life->from; position -= 2) {
        const IrNode *node = f->nodes[position / 2];
        Lifetime *lifetime = &f->lifetimes.of[node->id];
        if (lifetime->spans) lifetime->spans->from = position + 1;
        lifetime->weight += weight;
        for (uint32_t i = 0, uses = ir_use_count(node); i < uses; i++) {
            const IrNode *used = *ir_use(node, i);
            if (!ir_is_computed(used)) continue;
            reach(f, used, life, position);
            if (i < node->input_count) f->lifetimes.of[used->id].weight += weight; // an exit takes it from anywhere
        }
    }
}

Lifetimes lifetimes_find(IrGraph *graph) {
    Finder f = {.graph = graph,
                .lifetimes.of = IR_NEW(graph, Lifetime, graph->node_count),
                .blocks = IR_NEW(graph, BlockLife, graph->block_count),
                .nodes = IR_NEW(graph, IrNode *, graph->node_count + graph->block_count + 1),
                .travellers = IR_NEW(graph, IrNode *, graph->node_count + 1),
                .traveller_ids = IR_NEW(graph, uint32_t, graph->node_count)};
    number_nodes(&f);
    start_sets(&f);
    uint64_t *live = IR_NEW(graph, uint64_t, f.words);
    solve(&f, live);
    FOR_EACH_BIT(i, f.blocks[0].live_in, f.words) UNREACHABLE("v%u is read where it is not set", f.travellers[i]->id);
    for (const BlockLife *life = f.blocks + graph->block_count; life-- > f.blocks;) add_spans(&f, life, live);
    return f.lifetimes;
}
