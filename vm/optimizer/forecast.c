#include "vm/optimizer/forecast.h"

#include "vm/escape/linked.h"
#include "vm/optimizer/passes.h"
#include "vm/tracking/hot_stacks.h"

// A compiler takes up a method after some thousands of calls. The share bounds the work here, and leaves out only what
// no report would miss.
enum { FEWEST_SAMPLES = 5, LEAST_SHARE = 500 };

typedef struct {
    const Vm *vm;
    Summaries summaries;
    Profile profile;
    struct {
        const Method *key;
        Body value;
    } * optimized; // hash map
} Forecast;

static const Body *optimized_body(Forecast *forecast, const Method *method) {
    if (hmgeti(forecast->optimized, method) < 0) {
        Body body = optimizer_speculate(&forecast->summaries, &forecast->profile, method);
        hmput(forecast->optimized, method, body);
    }
    return &hmgetp(forecast->optimized, method)->value;
}

// Whether the instruction was inlined along the stack's calls, into the method that is `root` calls up.
static bool lies_on(const Vm *vm, const Body *body, const Instruction *at, const HotStack *stack, uint32_t root) {
    const Scope *scope = &body->scopes[at->scope];
    for (uint16_t depth = 0, bci = at->bci;; depth++, bci = scope->call_bci, scope = &body->scopes[scope->parent]) {
        CodePosition position = hot_stack_position(vm, stack, depth);
        if (position.bci != bci || position.method != scope_method(vm, scope)) return false;
        if (scope == body->scopes) return depth == root;
    }
}

// Not what a native or a hidden frame allocates.
static bool may_be_replaced(CodePosition site) {
    if (!site.method || !site.method->info->code) return false;
    uint8_t opcode = site.method->info->code[site.bci];
    return opcode == OP_new || opcode == OP_newarray || opcode == OP_anewarray;
}

static bool is_removed(Forecast *forecast, const HotStack *stack) {
    if (!may_be_replaced(hot_stack_position(forecast->vm, stack, 0))) return false;
    const Method *method;
    for (uint32_t root = 0; (method = hot_stack_position(forecast->vm, stack, root).method); root++) {
        if (!method->info->code) return false;
        const Body *body = optimized_body(forecast, method);
        for (ptrdiff_t i = 0; i < arrlen(body->instructions); i++) {
            const Instruction *at = &body->instructions[i];
            if (at->opcode == OP_count_eliminated && at->operand && lies_on(forecast->vm, body, at, stack, root))
                return true;
        }
        bool hands_objects_up = method->return_type == TYPE_REFERENCE || method->is_constructor;
        if (!hands_objects_up || method->info->code_length > MAX_SPECULATIVE_BYTES) return false;
    }
    return false;
}

void forecast_removals(Vm *vm) {
    HotStacks *hot = hot_stacks_of(vm);
    struct {
        uint32_t key;
        uint64_t value;
    } *by_context = NULL;
    for (ptrdiff_t i = 0; i < hmlen(hot->stacks); i++) {
        uint64_t samples = hmget(by_context, hot->stacks[i].key.context) + hot->stacks[i].samples;
        hmput(by_context, hot->stacks[i].key.context, samples);
    }
    Forecast forecast = {vm, {.vm = vm}, profile_create(vm), NULL};
    for (ptrdiff_t i = 0; i < hmlen(hot->stacks); i++) {
        uint64_t samples = hmget(by_context, hot->stacks[i].key.context);
        if (samples >= FEWEST_SAMPLES && samples * LEAST_SHARE >= hot->samples)
            hot->stacks[i].is_removable = is_removed(&forecast, &hot->stacks[i]);
    }
    hot_stacks_write(vm);
    for (ptrdiff_t i = 0; i < hmlen(forecast.optimized); i++) body_free(&forecast.optimized[i].value);
    hmfree(forecast.optimized);
    profile_free(&forecast.profile);
    summaries_free(&forecast.summaries);
    hmfree(by_context);
}
