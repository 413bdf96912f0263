#include "vm/classfile/flow.h"

#include <string.h>

enum { MAX_MAP_WORDS = 1 << 25 }; // of all instructions together

typedef struct {
    Flow *flow;
    const Body *body;
    int32_t length;
    bool *changed;         // instructions whose state has changed since they were last visited
    int32_t first_changed; // none before this one has
    Error *err;
} Analysis;

static bool get_bit(const uint64_t *map, uint32_t bit) { return map[bit / 64] >> (bit % 64) & 1; }

static void set_bit(uint64_t *map, uint32_t bit, bool value) {
    map[bit / 64] = (map[bit / 64] & ~(1ULL << (bit % 64))) | (uint64_t)value << (bit % 64);
}

static bool merge(Analysis *a, int32_t target, const uint64_t *map, int32_t depth) {
    if (target == a->length) return error_set(a->err, "Falling off the end of the code");
    if ((uint32_t)depth > a->body->max_stack) return error_set(a->err, "Operand stack overflow");
    Flow *flow = a->flow;
    uint64_t *known = flow->maps + (size_t)target * flow->map_words;
    bool is_first = flow->depths[target] == FLOW_UNREACHABLE, changed = is_first;
    if (!is_first && flow->depths[target] != depth) return error_set(a->err, "Inconsistent stack height");
    flow->depths[target] = depth;
    for (uint32_t i = 0; i < flow->map_words; i++) {
        uint64_t merged = is_first ? map[i] : known[i] & map[i];
        changed |= merged != known[i];
        known[i] = merged;
    }
    if (!changed) return true;
    a->changed[target] = true;
    if (target < a->first_changed) a->first_changed = target;
    return true;
}

static bool merge_handlers(Analysis *a, int32_t index, uint64_t *map) {
    const Body *body = a->body;
    for (ptrdiff_t i = 0; i < arrlen(body->handlers); i++) {
        const Handler *handler = &body->handlers[i];
        if (index < handler->start || index >= handler->end) continue;
        memcpy(map, flow_references(a->flow, index), a->flow->map_words * sizeof *map);
        for (int32_t slot = 1; slot < a->flow->depths[index]; slot++)
            set_bit(map, body->max_locals + (uint32_t)slot, false);
        set_bit(map, body->max_locals, true);
        if (!merge(a, handler->target, map, 1)) return false;
    }
    return true;
}

// `base` is the bit of the deepest slot that the instruction pops.
static void execute(const Body *body, const Instruction *instruction, const uint64_t *before, uint64_t *after,
                    uint32_t base) {
    for (uint32_t i = 0; i < instruction->pops; i++) set_bit(after, base + i, false);
    const char *shuffle = opcode_shuffle(instruction->opcode);
    if (shuffle) {
        for (uint32_t i = 0; shuffle[i]; i++)
            set_bit(after, base + i, get_bit(before, base + (uint32_t)(shuffle[i] - '0')));
    } else if (instruction->opcode >= OP_istore && instruction->opcode <= OP_astore) {
        for (uint32_t i = 0; i < instruction->pops; i++)
            set_bit(after, (uint32_t)instruction->operand + i, instruction->opcode == OP_astore);
    } else if (instruction->opcode == OP_forget) {
        for (int32_t i = 0; i < instruction->second; i++) set_bit(after, (uint32_t)(instruction->operand + i), false);
    } else if (instruction->pushes == 1) {
        set_bit(after, base, instruction_result(body, instruction) == TYPE_REFERENCE);
    }
}

static bool visit(Analysis *a, int32_t index, uint64_t *map) {
    const Body *body = a->body;
    Instruction *instruction = &body->instructions[index];
    int32_t base = a->flow->depths[index] - instruction->pops, depth = base + instruction->pushes;
    if (base < 0) return error_set(a->err, "Operand stack underflow");
    if ((uint32_t)depth > body->max_stack) return error_set(a->err, "Operand stack overflow");
    if (!merge_handlers(a, index, map)) return false;
    const uint64_t *before = flow_references(a->flow, index);
    for (uint32_t i = 0; i < a->flow->map_words; i++) map[i] = before[i];
    execute(body, instruction, before, map, body->max_locals + (uint32_t)base);
    for (int32_t i = instruction_target_count(body, instruction); i-- > 0;)
        if (!merge(a, *instruction_target(body, instruction, i), map, depth)) return false;
    return !instruction_continues(instruction) || merge(a, index + 1, map, depth);
}

static void mark_entry(const Body *body, uint64_t *map) {
    uint32_t slot = 0;
    for (; slot < arrlenu(body->entry_references); slot++) set_bit(map, slot, body->entry_references[slot]);
    if (body->entry_references) return;
    const MethodInfo *method = body->scopes[0].method;
    if (!(method->access & ACC_STATIC)) set_bit(map, slot++, true);
    for (const char *p = method->descriptor->text + 1; *p != ')'; p = descriptor_skip(p)) {
        set_bit(map, slot, descriptor_type(p) == TYPE_REFERENCE);
        slot += basic_type_slots(descriptor_type(p));
    }
}

bool flow_analyze(Flow *flow, const Body *body, Error *err) {
    int32_t length = (int32_t)arrlen(body->instructions);
    *flow = (Flow){.map_words = (body->max_locals + body->max_stack) / 64 + 1};
    size_t words = (size_t)length * flow->map_words;
    if (words > MAX_MAP_WORDS) return error_set(err, "Method has too many instructions for the size of its frame");
    flow->maps = NEW_ARRAY(uint64_t, words + flow->map_words);
    flow->depths = NEW_ARRAY(int32_t, length);
    for (int32_t i = 0; i < length; i++) flow->depths[i] = FLOW_UNREACHABLE;

    Analysis a = {.flow = flow, .body = body, .length = length, .changed = NEW_ARRAY(bool, length), .err = err};
    uint64_t *scratch = flow->maps + words;
    mark_entry(body, scratch);
    bool ok = merge(&a, 0, scratch, 0);
    while (ok && a.first_changed < length) {
        int32_t index = a.first_changed++;
        if (!a.changed[index]) continue;
        a.changed[index] = false;
        ok = visit(&a, index, scratch);
    }
    free(a.changed);
    if (!ok) flow_free(flow);
    return ok;
}

void flow_free(Flow *flow) {
    free(flow->depths);
    free(flow->maps);
    *flow = (Flow){0};
}
