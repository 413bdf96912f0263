// A first attempt inlines whatever looks promising. If some of that saved nothing, a second repeats only the rest.
#include "vm/optimizer/passes.h"

#include "vm/escape/report.h"
#include "vm/optimizer/edit.h"
#include "vm/optimizer/optimizer.h"
#include "vm/options/options.h"

void optimizer_claim(Optimizer *o, int32_t maker) {
    for (int32_t i = 0; i < o->values.length; i++) {
        Instruction *at = &o->body.instructions[i];
        if (at->opcode == OP_warm && values_are_holding(&o->values, i, maker)) at->opcode = OP_nop;
        bool handles_it = i == maker;
        for (uint32_t k = 0; o->values.depths[i] >= 0 && k < o->body.instructions[i].pops; k++)
            handles_it |= values_maker(&o->values, values_operands(&o->values, i)[k]) == maker;
        for (uint16_t scope = o->body.instructions[i].scope; handles_it; scope = o->body.scopes[scope].parent) {
            o->scopes[scope].is_useful = true;
            handles_it = scope != 0;
        }
    }
}

bool optimizer_has_room(const Optimizer *o, size_t instructions, uint32_t slots) {
    uint32_t original = o->body.scopes[0].method->max_locals + (uint32_t)FRAME_SLOTS;
    return arrlenu(o->body.instructions) + instructions <= MAX_OPTIMIZED_LENGTH &&
           o->body.max_locals + o->body.max_stack + slots <=
               (o->profile ? MAX_OPTIMIZED_SLOTS : original * MAX_FRAME_GROWTH);
}

static bool run_pass(Optimizer *o, bool (*pass)(Optimizer *o)) {
    body_mark_targets(&o->body);
    if (!values_build(&o->values, &o->body)) return false;
    bool changed = pass(o);
    values_free(&o->values);
    return changed;
}

static bool replace_or_inline(Optimizer *o) { return scalars_replace(o) || inline_calls(o); }

// Returns whether anything was saved.
static bool attempt(Optimizer *o, const Method *method, int32_t start) {
    Error err;
    if (!body_decode(&o->body, method_file(method), method->info, method->owner->id, &err)) return false;
    if (o->profile) profile_prune(o->profile, method, &o->body);
    if (!optimizer_start_at(&o->body, start)) return false;
    o->body.max_locals += FRAME_SLOTS;
    o->body.max_stack += PATCH_STACK_SLOTS;
    arrput(o->scopes, (InlinedScope){0});
    while (run_pass(o, replace_or_inline)) continue;
    if (o->vm->options->flags.EliminateLocks && !o->profile) run_pass(o, locks_eliminate);
    body_mark_targets(&o->body);
    return o->scopes[0].is_useful;
}

static bool has_useless_scope(const Optimizer *o) {
    for (ptrdiff_t i = 0; i < arrlen(o->scopes); i++)
        if (!o->scopes[i].is_useful) return true;
    return false;
}

static void discard(Optimizer *o) {
    body_free(&o->body);
    arrfree(o->assumed_final);
}

Body optimizer_speculate(Summaries *summaries, Profile *profile, const Method *method) {
    if (method->info->code_length > MAX_OPTIMIZED_LENGTH) return (Body){0};
    Optimizer o = {.vm = summaries->vm, .summaries = summaries, .profile = profile};
    attempt(&o, method, 0);
    arrfree(o.scopes);
    arrfree(o.assumed_final);
    return o.body;
}

bool optimizer_run(Vm *vm, const Method *method, int32_t start, Optimized *result) {
    Summaries summaries = {.vm = vm};
    Optimizer o = {.vm = vm, .summaries = &summaries};
    InlinedScope *plan = NULL;
    bool saves = attempt(&o, method, start);
    if (saves && has_useless_scope(&o)) {
        plan = o.scopes;
        discard(&o);
        o = (Optimizer){.vm = vm, .summaries = &summaries, .plan = plan};
        saves = attempt(&o, method, start);
    }
    if (saves && vm->options->flags.PrintEliminateAllocations) report_eliminations(vm, &o.body);
    if (saves)
        *result = (Optimized){o.body, o.assumed_final};
    else
        discard(&o);
    arrfree(plan);
    arrfree(o.scopes);
    summaries_free(&summaries);
    return saves;
}
