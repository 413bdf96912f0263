#include "vm/classfile/flow.h"

#include <string.h>

#include "support/fatal.h"
#include "vm/classfile/worklist.h"

enum { MAX_MAP_WORDS = 1 << 25 }; // of all instructions together

// A state is a bit map for each of the first few of these. A slot is in one map at most, so where paths meet, an AND
// keeps just the types that they agree on.
static const BasicType followed_types[] = {TYPE_REFERENCE, TYPE_INT, TYPE_FLOAT, TYPE_LONG, TYPE_DOUBLE};

typedef struct {
    Flow *flow;
    const Body *body;
    int32_t length;
    Worklist changed; // instructions whose state has changed since they were last visited
    Error *err;
} Analysis;

static uint32_t state_words(const Flow *flow) { return flow->type_count * flow->map_words; }

static uint64_t *state_before(const Flow *flow, int32_t index) {
    return flow->maps + (size_t)index * state_words(flow);
}

static BasicType get_type(const Flow *flow, const uint64_t *state, uint32_t slot) {
    for (uint32_t i = 0; i < flow->type_count; i++)
        if (state[i * flow->map_words + slot / 64] >> (slot % 64) & 1) return followed_types[i];
    return TYPE_VOID;
}

static void set_type(const Flow *flow, uint64_t *state, uint32_t slot, BasicType type) {
    for (uint32_t i = 0; i < flow->type_count; i++) {
        uint64_t *word = &state[i * flow->map_words + slot / 64];
        *word = (*word & ~(1ULL << (slot % 64))) | (uint64_t)(type == followed_types[i]) << (slot % 64);
    }
}

static void clear_slots(const Flow *flow, uint64_t *state, uint32_t first, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) set_type(flow, state, first + i, TYPE_VOID);
}

static bool merge(Analysis *a, int32_t target, const uint64_t *state, int32_t depth) {
    if (target == a->length) return error_set(a->err, "Falling off the end of the code");
    if ((uint32_t)depth > a->body->max_stack) return error_set(a->err, "Operand stack overflow");
    Flow *flow = a->flow;
    uint64_t *known = state_before(flow, target);
    bool is_first = flow->depths[target] == FLOW_UNREACHABLE, changed = is_first;
    if (!is_first && flow->depths[target] != depth) return error_set(a->err, "Inconsistent stack height");
    flow->depths[target] = depth;
    for (uint32_t i = 0, words = state_words(flow); i < words; i++) {
        uint64_t merged = is_first ? state[i] : known[i] & state[i];
        changed |= merged != known[i];
        known[i] = merged;
    }
    if (changed) worklist_add(&a->changed, target);
    return true;
}

static bool merge_handlers(Analysis *a, int32_t index, uint64_t *state) {
    const Body *body = a->body;
    const Flow *flow = a->flow;
    for (ptrdiff_t i = 0; i < arrlen(body->handlers); i++) {
        const Handler *handler = &body->handlers[i];
        if (index < handler->start || index >= handler->end) continue;
        memcpy(state, state_before(flow, index), state_words(flow) * sizeof *state);
        clear_slots(flow, state, body->max_locals, (uint32_t)flow->depths[index]);
        set_type(flow, state, body->max_locals, TYPE_REFERENCE);
        if (!merge(a, handler->target, state, 1)) return false;
    }
    return true;
}

static void store(const Flow *flow, uint64_t *state, const Instruction *instruction) {
    static const BasicType stored[] = {TYPE_INT, TYPE_LONG, TYPE_FLOAT, TYPE_DOUBLE, TYPE_REFERENCE};
    uint32_t local = (uint32_t)instruction->operand;
    if (local > 0 && basic_type_slots(get_type(flow, state, local - 1)) == 2) clear_slots(flow, state, local - 1, 1);
    clear_slots(flow, state, local, instruction->pops);
    set_type(flow, state, local, stored[instruction->opcode - OP_istore]);
}

// `base` is the deepest slot that the instruction pops.
static void execute(const Analysis *a, int32_t index, uint64_t *after, uint32_t base) {
    const Flow *flow = a->flow;
    const Instruction *instruction = &a->body->instructions[index];
    const uint64_t *before = state_before(flow, index);
    memcpy(after, before, state_words(flow) * sizeof *after);
    clear_slots(flow, after, base, instruction->pops);
    const char *shuffle = opcode_shuffle(instruction->opcode);
    if (shuffle) {
        for (uint32_t i = 0; shuffle[i]; i++)
            set_type(flow, after, base + i, get_type(flow, before, base + (uint32_t)(shuffle[i] - '0')));
    } else if (instruction->opcode >= OP_istore && instruction->opcode <= OP_astore) {
        store(flow, after, instruction);
    } else if (instruction->opcode == OP_forget) {
        clear_slots(flow, after, (uint32_t)instruction->operand, (uint32_t)instruction->second);
    } else if (instruction->pushes > 0) {
        set_type(flow, after, base, basic_type_on_stack(instruction_result(a->body, instruction)));
    }
}

static bool visit(Analysis *a, int32_t index, uint64_t *state) {
    const Body *body = a->body;
    Instruction *instruction = &body->instructions[index];
    int32_t base = a->flow->depths[index] - instruction->pops, depth = base + instruction->pushes;
    if (base < 0) return error_set(a->err, "Operand stack underflow");
    if ((uint32_t)depth > body->max_stack) return error_set(a->err, "Operand stack overflow");
    if (!merge_handlers(a, index, state)) return false;
    execute(a, index, state, body->max_locals + (uint32_t)base);
    for (int32_t i = instruction_target_count(body, instruction); i-- > 0;)
        if (!merge(a, *instruction_target(body, instruction, i), state, depth)) return false;
    return !instruction_continues(instruction) || merge(a, index + 1, state, depth);
}

static void mark_entry(const Flow *flow, const Body *body, uint64_t *state) {
    for (uint32_t slot = 0; slot < arrlenu(body->entry_references); slot++)
        if (body->entry_references[slot]) set_type(flow, state, slot, TYPE_REFERENCE);
    if (body->entry_references) return;
    const MethodInfo *method = body->scopes[0].method;
    const bool has_receiver = !(method->access & ACC_STATIC);
    if (has_receiver) set_type(flow, state, 0, TYPE_REFERENCE);
    FOR_EACH_PARAMETER(p, method->descriptor->text, has_receiver)
        set_type(flow, state, p.slot, basic_type_on_stack(p.type));
}

static bool analyze(Flow *flow, const Body *body, uint32_t type_count, Error *err) {
    int32_t length = (int32_t)arrlen(body->instructions);
    *flow = (Flow){.map_words = (body->max_locals + body->max_stack) / 64 + 1, .type_count = type_count};
    size_t words = (size_t)length * state_words(flow);
    if (words > MAX_MAP_WORDS) return error_set(err, "Method has too many instructions for the size of its frame");
    flow->maps = NEW_ARRAY(uint64_t, words + state_words(flow));
    flow->depths = NEW_ARRAY(int32_t, length);
    for (int32_t i = 0; i < length; i++) flow->depths[i] = FLOW_UNREACHABLE;

    Analysis a = {.flow = flow, .body = body, .length = length, .changed = worklist_new(length), .err = err};
    uint64_t *scratch = flow->maps + words;
    mark_entry(flow, body, scratch);
    bool ok = merge(&a, 0, scratch, 0);
    for (int32_t index; ok && worklist_take(&a.changed, &index);) ok = visit(&a, index, scratch);
    worklist_free(&a.changed);
    if (!ok) flow_free(flow);
    return ok;
}

bool flow_analyze(Flow *flow, const Body *body, Error *err) { return analyze(flow, body, 1, err); }

bool flow_analyze_all_types(Flow *flow, const Body *body, Error *err) {
    return analyze(flow, body, COUNT_OF(followed_types), err);
}

BasicType flow_slot_type(const Flow *flow, int32_t instruction, uint32_t slot) {
    return get_type(flow, state_before(flow, instruction), slot);
}

void flow_free(Flow *flow) {
    free(flow->depths);
    free(flow->maps);
    *flow = (Flow){0};
}
