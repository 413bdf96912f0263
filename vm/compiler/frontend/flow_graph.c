#include "vm/compiler/frontend/flow_graph.h"

#include <string.h>

#include "vm/compiler/frontend/cells.h"

typedef struct {
    bool starts_block, is_seen;
    uint32_t last;          // of the block that starts here
    uint32_t next_edge;     // counts down while it is searched
    uint16_t *predecessors; // growable array of blocks
    uint32_t loop;          // 1 + the latest header whose loop it was found in
} Mark;

typedef struct {
    const Code *code;
    FlowGraph *flow;
    uint32_t entry;
    Mark *marks; // by cell
} Tracer;

static bool ends_block(const Code *code, uint32_t index) {
    const Operation shape = cell_shape(code, index);
    return (shape >= DO_jump && shape <= DO_count_loop_constant) ||
           (shape >= DO_instance_of && shape <= DO_try_intrinsic) || shape == DO_throw;
}

static void mark_starts(const Tracer *tracer) {
    const Code *code = tracer->code;
    for (uint32_t index = 1; index < code->cell_count; index = cell_after(code, index)) {
        const uint32_t count = ends_block(code, index) ? cell_successor_count(code, index) : 0;
        for (uint32_t i = 0; i < count; i++) tracer->marks[cell_successor(code, index, i)].starts_block = true;
    }
}

static void discover(const Tracer *tracer, uint32_t first) {
    const Code *code = tracer->code;
    Mark *mark = &tracer->marks[first];
    mark->is_seen = true;
    mark->last = first;
    while (!ends_block(code, mark->last) && !tracer->marks[cell_after(code, mark->last)].starts_block)
        mark->last = cell_after(code, mark->last);
    mark->next_edge = cell_successor_count(code, mark->last);
}

// The reverse of the order in which a search leaves them. Jumps are tried first, so that the order is the source's.
static void order_blocks(const Tracer *tracer) {
    uint32_t *path = NULL, *finished = NULL;
    discover(tracer, tracer->entry);
    arrput(path, tracer->entry);
    while (arrlen(path) > 0) {
        Mark *mark = &tracer->marks[arrlast(path)];
        if (mark->next_edge == 0) {
            arrput(finished, arrpop(path));
            continue;
        }
        const uint32_t next = cell_successor(tracer->code, mark->last, --mark->next_edge);
        if (next < tracer->entry || tracer->marks[next].is_seen) continue;
        discover(tracer, next);
        arrput(path, next);
    }
    FlowGraph *flow = tracer->flow;
    while (arrlen(finished) > 0) {
        flow->block_at[arrlast(finished)] = (uint16_t)arrlen(flow->blocks);
        arrput(flow->blocks, (FlowBlock){.first = arrpop(finished)});
    }
    arrfree(path);
    arrfree(finished);
}

static Mark *mark_of(const Tracer *tracer, uint32_t block) { return &tracer->marks[tracer->flow->blocks[block].first]; }

static void find_predecessors(const Tracer *tracer) {
    for (uint16_t block = 0; block < (uint16_t)arrlen(tracer->flow->blocks); block++) {
        const uint32_t last = mark_of(tracer, block)->last;
        for (uint32_t i = 0, count = cell_successor_count(tracer->code, last); i < count; i++) {
            const uint32_t next = cell_successor(tracer->code, last, i);
            if (next >= tracer->entry) arrput(tracer->marks[next].predecessors, block);
        }
    }
}

static void add_to_loop(const Tracer *tracer, uint32_t header, uint32_t member) {
    const Code *code = tracer->code;
    FlowBlock *blocks = tracer->flow->blocks;
    Mark *mark = mark_of(tracer, member);
    mark->loop = header + 1;
    blocks[member].loop_depth++;
    for (uint32_t index = blocks[member].first; index <= mark->last; index = cell_after(code, index)) {
        cell_add_reads(code, index, blocks[header].read);
        cell_add_writes(code, index, blocks[header].written);
    }
}

static void find_loop(const Tracer *tracer, uint32_t header) {
    uint16_t *work = NULL;
    const uint16_t *entering = mark_of(tracer, header)->predecessors;
    for (ptrdiff_t i = 0; i < arrlen(entering); i++) {
        if (entering[i] >= header) arrput(work, entering[i]);
    }
    if (!work) return;
    FlowBlock *block = &tracer->flow->blocks[header];
    block->read = NEW_ARRAY(uint64_t, 2 * tracer->code->map_words);
    block->written = block->read + tracer->code->map_words;
    tracer->flow->has_loops = true;
    add_to_loop(tracer, header, header);
    while (arrlen(work) > 0) {
        const uint32_t member = arrpop(work);
        const Mark *mark = mark_of(tracer, member);
        if (mark->loop == header + 1) continue;
        add_to_loop(tracer, header, member);
        for (ptrdiff_t i = 0; i < arrlen(mark->predecessors); i++) arrput(work, mark->predecessors[i]);
    }
    arrfree(work);
}

FlowGraph *flow_graph_make(const Code *code, uint32_t entry) {
    const Tracer tracer = {code, NEW(FlowGraph), entry, NEW_ARRAY(Mark, code->cell_count)};
    const size_t size = code->cell_count * sizeof(uint16_t);
    tracer.flow->block_at = memset(memory_alloc(size), NO_BLOCK & UINT8_MAX, size);
    mark_starts(&tracer);
    order_blocks(&tracer);
    find_predecessors(&tracer);
    for (uint32_t block = 0; block < arrlenu(tracer.flow->blocks); block++) find_loop(&tracer, block);
    for (uint32_t i = 0; i < code->cell_count; i++) arrfree(tracer.marks[i].predecessors);
    free(tracer.marks);
    return tracer.flow;
}

void flow_graph_free(FlowGraph *flow) {
    if (!flow) return;
    for (ptrdiff_t i = 0; i < arrlen(flow->blocks); i++) free(flow->blocks[i].read);
    arrfree(flow->blocks);
    free(flow->block_at);
    free(flow);
}
