#include "vm/escape/values.h"

#include "vm/classfile/flow.h"
#include "vm/classfile/worklist.h"

enum { MAX_SLOTS = 1 << 22, MAX_INPUTS = 1 << 20 };

static void create_joins(Values *values, const Flow *flow, int32_t index) {
    ValueId *frame = values_frame(values, index);
    for (int32_t slot = 0; slot < values->width; slot++)
        frame[slot] = flow_is_reference(flow, index, (uint32_t)slot) ? values->count++ : NO_VALUE;
}

static void add_input(Values *values, ValueId join, ValueId input) {
    if (join != NO_VALUE && input != NO_VALUE && input != join) arrput(values->inputs, ((JoinInput){join, input}));
}

static void add_inputs(Values *values, int32_t target, const ValueId *frame, int32_t slot_count) {
    for (int32_t slot = 0; slot < slot_count; slot++)
        add_input(values, values_frame(values, target)[slot], frame[slot]);
}

static void add_handler_inputs(Values *values, int32_t index) {
    const Body *body = values->body;
    const ValueId *frame = values_frame(values, index);
    bool is_as_before = index > 0 && values->depths[index - 1] != FLOW_UNREACHABLE &&
                        memcmp(frame - values->width, frame, body->max_locals * sizeof *frame) == 0;
    for (ptrdiff_t i = 0; i < arrlen(body->handlers); i++) {
        const Handler *handler = &body->handlers[i];
        if (index < handler->start || index >= handler->end || (is_as_before && index > handler->start)) continue;
        add_inputs(values, handler->target, frame, (int32_t)body->max_locals);
        add_input(values, values_frame(values, handler->target)[body->max_locals], values_caught(values));
    }
}

static void execute(const Values *values, int32_t index, ValueId *after) {
    const Instruction *instruction = &values->body->instructions[index];
    const ValueId *before = values_frame(values, index), *operands = values_operands(values, index);
    memcpy(after, before, (size_t)values->width * sizeof *after);
    ValueId *results = after + (operands - before);
    for (uint32_t i = 0; i < instruction->pops; i++) results[i] = NO_VALUE;
    const char *shuffle = instruction->opcode == OP_checkcast ? "0" : opcode_shuffle(instruction->opcode);
    if (shuffle) {
        for (uint32_t i = 0; shuffle[i]; i++) results[i] = operands[shuffle[i] - '0'];
    } else if (instruction->opcode >= OP_istore && instruction->opcode <= OP_astore) {
        memcpy(after + instruction->operand, operands, instruction->pops * sizeof *after);
    } else if (instruction->opcode == OP_forget) {
        for (int32_t i = 0; i < instruction->second; i++) after[instruction->operand + i] = NO_VALUE;
    } else if (instruction->opcode == OP_aload) {
        results[0] = before[instruction->operand];
    } else if (instruction->pushes == 1 && instruction_result(values->body, instruction) == TYPE_REFERENCE) {
        results[0] = index;
    }
}

static void pass_on(Values *values, int32_t next, const ValueId *frame) {
    if (values->body->instructions[next].is_target)
        add_inputs(values, next, frame, values->width);
    else
        memcpy(values_frame(values, next), frame, (size_t)values->width * sizeof *frame);
}

static ValueId entry_value(const Values *values, const Flow *flow, uint32_t slot) {
    if (!flow_is_reference(flow, 0, slot)) return NO_VALUE;
    return values->body->entry_references ? values_taken_over(values) : values_parameter(values, slot);
}

static bool follow_code(Values *values, const Flow *flow) {
    const Body *body = values->body;
    ValueId *frame = NEW_ARRAY(ValueId, values->width);
    for (int32_t slot = 0; slot < values->width; slot++) frame[slot] = entry_value(values, flow, (uint32_t)slot);
    pass_on(values, 0, frame);
    for (int32_t i = 0; i < values->length && arrlen(values->inputs) < MAX_INPUTS; i++) {
        if (values->depths[i] == FLOW_UNREACHABLE) continue;
        Instruction *instruction = &body->instructions[i];
        add_handler_inputs(values, i);
        execute(values, i, frame);
        for (int32_t k = 0; k < instruction_target_count(body, instruction); k++)
            add_inputs(values, *instruction_target(body, instruction, k), frame, values->width);
        if (instruction_continues(instruction)) pass_on(values, i + 1, frame);
    }
    free(frame);
    return arrlen(values->inputs) < MAX_INPUTS;
}

typedef enum { TO_JOINS, TO_INPUTS } Direction;
// Passes on what is known of one value to another, and returns whether that changed the other.
typedef bool Transfer(Values *values, ValueId from, ValueId to);

static void propagate(Values *values, Direction direction, Transfer *transfer) {
    // The inputs that lead away from each value, as a chain of their indexes plus one.
    int32_t *first = NEW_ARRAY(int32_t, values->count), *next = NEW_ARRAY(int32_t, arrlen(values->inputs));
    Worklist changed = worklist_new(values->count);
    for (int32_t i = 0; i < arrlen(values->inputs); i++) {
        ValueId from = direction == TO_JOINS ? values->inputs[i].input : values->inputs[i].join;
        next[i] = first[from];
        first[from] = i + 1;
        worklist_add(&changed, from);
    }
    for (ValueId from; worklist_take(&changed, &from);) {
        for (int32_t link = first[from]; link; link = next[link - 1]) {
            ValueId to = direction == TO_JOINS ? values->inputs[link - 1].join : values->inputs[link - 1].input;
            if (transfer(values, from, to)) worklist_add(&changed, to);
        }
    }
    worklist_free(&changed);
    free(first);
    free(next);
}

static bool transfer_origin(Values *values, ValueId input, ValueId join) {
    ValueId *known = &values->origins[join], arriving = values->origins[input];
    if (arriving == NO_VALUE || arriving == *known || *known == MIXED_VALUE) return false;
    *known = *known == NO_VALUE ? arriving : MIXED_VALUE;
    return true;
}

static void find_origins(Values *values) {
    ValueId *origins = values->origins = NEW_ARRAY(ValueId, values->count);
    for (ValueId value = 0; value < values->count; value++)
        origins[value] = value <= values_caught(values) ? value : NO_VALUE;
    propagate(values, TO_JOINS, transfer_origin);
}

bool values_are_used_by(const Values *values, int32_t instruction) {
    uint8_t opcode = values->body->instructions[instruction].opcode;
    return values->depths[instruction] != FLOW_UNREACHABLE && opcode != OP_astore && !opcode_shuffle(opcode);
}

bool values_are_holding(const Values *values, int32_t instruction, int32_t maker) {
    for (int32_t slot = 0; values->depths[instruction] != FLOW_UNREACHABLE && slot < values->width; slot++)
        if (values_maker(values, values_frame(values, instruction)[slot]) == maker) return true;
    return false;
}

static bool transfer_confusion(Values *values, ValueId join, ValueId input) {
    if (!values->is_confused[join] || values->is_confused[input]) return false;
    values->is_confused[input] = true;
    return true;
}

static void find_confusion(Values *values) {
    bool *confused = values->is_confused = NEW_ARRAY(bool, values->count);
    for (int32_t i = 0; i < values->length; i++) {
        for (uint32_t k = 0; values_are_used_by(values, i) && k < values->body->instructions[i].pops; k++) {
            ValueId operand = values_operands(values, i)[k];
            if (operand != NO_VALUE && values->origins[operand] == MIXED_VALUE) confused[operand] = true;
        }
    }
    propagate(values, TO_INPUTS, transfer_confusion);
}

bool values_build(Values *values, const Body *body) {
    *values = (Values){.body = body,
                       .length = (int32_t)arrlen(body->instructions),
                       .stack_base = (int32_t)body->max_locals,
                       .width = (int32_t)(body->max_locals + body->max_stack) + 1};
    Flow flow;
    Error err;
    if ((int64_t)values->length * values->width > MAX_SLOTS || !flow_analyze(&flow, body, &err)) return false;
    values->depths = memory_copy(flow.depths, (size_t)values->length * sizeof *flow.depths);
    values->slots = NEW_ARRAY(ValueId, values->length * values->width);
    values->count = values_caught(values) + 1;
    for (int32_t i = 0; i < values->length; i++)
        if (body->instructions[i].is_target || flow.depths[i] == FLOW_UNREACHABLE) create_joins(values, &flow, i);
    bool ok = follow_code(values, &flow);
    flow_free(&flow);
    if (!ok) {
        values_free(values);
        return false;
    }
    find_origins(values);
    find_confusion(values);
    return true;
}

void values_free(Values *values) {
    free(values->depths);
    free(values->slots);
    free(values->origins);
    free(values->is_confused);
    arrfree(values->inputs);
}
