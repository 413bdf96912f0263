#include "vm/inspect/slot_types.h"

#include "support/containers.h"

#include <string.h>

typedef struct {
    uint32_t top; // the first free slot
    uint8_t types[];
} State;

typedef struct {
    const Body *body;
    size_t state_size;
    State **at_target; // by instruction; NULL until a jump reaches it
    int32_t *worklist; // growable array
    int32_t wanted;
    uint8_t *result;
} Inference;

static void push(State *state, BasicType type) {
    if (type == TYPE_VOID) return;
    bool is_narrow = type != TYPE_REFERENCE && type != TYPE_FLOAT && basic_type_slots(type) == 1;
    state->types[state->top++] = is_narrow ? TYPE_INT : type;
    if (basic_type_slots(type) == 2) state->types[state->top++] = TYPE_VOID;
}

static void merge(Inference *inference, int32_t target, const State *state) {
    State *known = inference->at_target[target];
    bool changed = !known;
    if (!known) known = inference->at_target[target] = memory_copy(state, inference->state_size);
    for (uint32_t i = 0; i < known->top; i++) {
        if (known->types[i] == state->types[i] || known->types[i] == TYPE_VOID) continue;
        known->types[i] = TYPE_VOID;
        changed = true;
    }
    if (changed) arrput(inference->worklist, target);
}

static void merge_handlers(Inference *inference, int32_t index, const State *state) {
    const Body *body = inference->body;
    for (const Handler *handler = body->handlers; handler && handler < body->handlers + arrlen(body->handlers);
         handler++) {
        if (index < handler->start || index >= handler->end) continue;
        State *catching = memory_copy(state, inference->state_size);
        catching->top = body->max_locals;
        push(catching, TYPE_REFERENCE);
        merge(inference, handler->target, catching);
        free(catching);
    }
}

static void execute(const Body *body, const Instruction *instruction, State *state) {
    state->top -= instruction->pops;
    const char *shuffle = opcode_shuffle(instruction->opcode);
    if (shuffle) {
        uint8_t popped[4];
        memcpy(popped, state->types + state->top, instruction->pops);
        for (; *shuffle; shuffle++) state->types[state->top++] = popped[*shuffle - '0'];
    } else if (instruction->opcode >= OP_istore && instruction->opcode <= OP_astore) {
        uint8_t *local = state->types + instruction->operand;
        if (instruction->operand > 0 && basic_type_slots(local[-1]) == 2) local[-1] = TYPE_VOID;
        memcpy(local, state->types + state->top, instruction->pops);
    } else {
        push(state, instruction_result(body, instruction));
    }
}

static void run_block(Inference *inference, int32_t index, State *state) {
    const Body *body = inference->body;
    for (;;) {
        Instruction *instruction = &body->instructions[index];
        if (index == inference->wanted) memcpy(inference->result, state->types, state->top);
        merge_handlers(inference, index, state);
        execute(body, instruction, state);
        for (int32_t i = 0; i < instruction_target_count(body, instruction); i++) {
            merge(inference, *instruction_target(body, instruction, i), state);
        }
        if (!instruction_continues(instruction)) return;
        if (body->instructions[++index].is_target) break;
    }
    merge(inference, index, state);
}

uint8_t *slot_types_infer(const Body *body, int32_t instruction) {
    size_t slots = body->max_locals + body->max_stack;
    Inference inference = {body, sizeof(State) + slots, NEW_ARRAY(State *, arrlen(body->instructions)),
                           NULL, instruction,           memset(memory_alloc(slots + 1), TYPE_VOID, slots + 1)};
    State *state = memset(memory_alloc(inference.state_size), TYPE_VOID, inference.state_size);
    const MethodInfo *method = body->scopes[0].method;
    state->top = 0;
    if (!(method->access & ACC_STATIC)) push(state, TYPE_REFERENCE);
    for (const char *p = method->descriptor->text + 1; *p != ')'; p = descriptor_skip(p))
        push(state, descriptor_type(p));
    state->top = body->max_locals;

    merge(&inference, 0, state);
    while (arrlen(inference.worklist) > 0) {
        int32_t index = arrpop(inference.worklist);
        run_block(&inference, index, memcpy(state, inference.at_target[index], inference.state_size));
    }
    for (size_t i = 0; i < arrlenu(body->instructions); i++) free(inference.at_target[i]);
    free(inference.at_target);
    arrfree(inference.worklist);
    free(state);
    return inference.result;
}
