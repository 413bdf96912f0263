// Inlining, of just those calls that may let an allocation or a lock be saved.
#include <xxhash.h>

#include "vm/escape/linked.h"
#include "vm/optimizer/edit.h"
#include "vm/optimizer/passes.h"
#include "vm/options/options.h"
#include "vm/runtime/binding.h"

enum { MAX_INLINED_BYTES = 200 };

typedef struct {
    Method *method;  // NULL if the call cannot be inlined
    Class *receiver; // its exact class, or NULL
    const Method *assumed_final;
} Target;

// The objects that a frame had when it entered this code are of classes that were loaded by then. So a class that is
// loaded later can spoil the code only for later calls (pre-existence: Detlefs and Agesen, 1999).
static bool exists_on_entry(const Values *values, ValueId value) {
    ValueId origin = values->origins[value];
    return origin >= values_parameter(values, 0) && origin <= values_taken_over(values);
}

static bool is_fit(const Optimizer *o, const Method *method) {
    uint32_t limit = o->profile ? MAX_SPECULATIVE_BYTES : MAX_INLINED_BYTES;
    if (!method->info->code || method->info->code_length > limit) return false;
    if (method->is_hidden || method->info->marks || binding_find(o->vm, method).intrinsic) return false;
    return !method_is_static(method) ||
           (method->owner->state == STATE_INITIALIZED && !(method->access & ACC_SYNCHRONIZED));
}

static Target target_of(const Optimizer *o, int32_t index) {
    const Instruction *call = &o->body.instructions[index];
    Method *resolved = linked_method(o->vm, &o->body, call);
    if (!resolved || o->scopes[call->scope].depth == MAX_INLINE_DEPTH) return (Target){0};
    ValueId receiver = call->opcode == OP_invokestatic ? NO_VALUE : values_operands(&o->values, index)[0];
    Target target = {.receiver = optimizer_allocated_class(o, values_maker(&o->values, receiver))};
    target.method = linked_call_target(o->vm, &o->body, call, resolved, target.receiver);
    if (!target.method && o->profile) target.method = profile_target(o->profile, &o->body, call, resolved);
    if (!target.method && call->opcode == OP_invokevirtual && resolved->vtable_index != NO_VTABLE_INDEX &&
        is_fit(o, resolved) && exists_on_entry(&o->values, receiver) && !method_is_overridden(o->vm, resolved, 0))
        target.assumed_final = target.method = resolved;
    return target.method && is_fit(o, target.method) ? target : (Target){0};
}

bool inline_is_possible(const Optimizer *o, int32_t call) { return target_of(o, call).method != NULL; }

// Call sites belong to their method, and a return may leave nothing behind on the caller's stack.
static bool can_be_copied(const Body *callee, bool is_to_run) {
    Values values;
    if (callee->had_subroutines || !values_build(&values, callee)) return false;
    bool ok = true, has_locked = false;
    for (int32_t i = 0; i < values.length; i++) {
        const Instruction *at = &callee->instructions[i];
        has_locked |= at->opcode == OP_monitorenter;
        if (at->opcode == OP_monitorexit && !has_locked) ok = false; // in the caller's frame, it would not fail
        bool is_return = at->opcode >= OP_ireturn && at->opcode <= OP_return;
        if ((at->opcode == OP_invokedynamic && is_to_run) || (is_return && values.depths[i] > at->pops)) ok = false;
    }
    values_free(&values);
    return ok;
}

typedef struct {
    Optimizer *optimizer;
    const Method *method;
    Body callee;
    int32_t index; // of the call, and so of the patch
    Patch patch;
    uint16_t scope;
    bool may_be_null;            // the receiver
    LocalRange locals;           // the callee's own, then the following
    uint32_t lock, result;       // locals
    uint32_t saved, saved_count; // the caller's operands, if a handler of the callee would drop them
    Handler *handlers;           // growable array
} Expansion;

static int32_t position(const Expansion *e) { return e->index + (int32_t)arrlen(e->patch.instructions); }
static bool is_synchronized(const Expansion *e) { return e->method->access & ACC_SYNCHRONIZED; }

static BasicType saved_type(const Expansion *e, uint32_t slot) {
    const Values *values = &e->optimizer->values;
    return (values_operands(values, e->index) - e->saved_count)[slot] == NO_VALUE ? TYPE_INT : TYPE_REFERENCE;
}

// From the last, which is on top of the stack, back to `first`.
static void store_parameters(Expansion *e, Parameter first) {
    if (!parameter_exists(first)) return;
    store_parameters(e, parameter_next(first));
    patch_store(&e->patch, first.type, first.slot);
}

// The exception comes from the position of the call, and so gets the call's message.
static void check_receiver(Expansion *e) {
    Patch *patch = &e->patch;
    const Scope *callee = &e->optimizer->body.scopes[e->scope];
    patch->scope = callee->parent;
    patch->bci = callee->call_bci;
    patch_add(patch, OP_dup, 0);
    patch_add(patch, OP_ifnonnull, position(e) + 3);
    patch_add(patch, OP_aconst_null, 0);
    patch_add(patch, OP_athrow, 0);
    patch->scope = e->scope;
    patch->bci = 0;
}

static void enter(Expansion *e) {
    Patch *patch = &e->patch;
    bool has_receiver = !method_is_static(e->method);
    store_parameters(e, parameter_first(e->method->descriptor->text, e->locals.first + has_receiver));
    if (has_receiver) {
        if (e->may_be_null) check_receiver(e);
        patch_store(patch, TYPE_REFERENCE, e->locals.first);
    }
    for (uint32_t slot = e->saved_count; slot-- > 0;) patch_store(patch, saved_type(e, slot), e->saved + slot);
    patch_add(patch, OP_tick, 0);
    if (!is_synchronized(e)) return;
    patch_load(patch, TYPE_REFERENCE, e->locals.first);
    patch_add(patch, OP_dup, 0);
    patch_store(patch, TYPE_REFERENCE, e->lock);
    patch_add(patch, OP_monitorenter, 0);
}

static void copy_code(Expansion *e) {
    Body *body = &e->optimizer->body;
    int32_t start = position(e), length = (int32_t)arrlen(e->callee.instructions);
    for (int32_t i = 0; i < length; i++) {
        Instruction copy = e->callee.instructions[i];
        if (copy.opcode >= OP_ireturn && copy.opcode <= OP_return)
            copy = (Instruction){.opcode = i + 1 == length ? OP_nop : OP_goto, .bci = copy.bci, .operand = length};
        copy.scope = e->scope;
        if (opcode_info[copy.opcode].format == OPERANDS_LOCAL || copy.opcode == OP_iinc)
            copy.operand += (int32_t)e->locals.first;
        if (instruction_is_switch(&copy)) copy.operand = body_add_switch(body, &e->callee.switches[copy.operand]);
        for (int32_t k = 0; k < instruction_target_count(body, &copy); k++)
            *instruction_target(body, &copy, k) += start;
        arrput(e->patch.instructions, copy);
    }
    for (ptrdiff_t i = 0; i < arrlen(e->callee.handlers); i++) {
        Handler h = e->callee.handlers[i];
        arrput(e->handlers, ((Handler){start + h.start, start + h.end, start + h.target, h.catch_type, e->scope}));
    }
    e->patch.bci = arrlast(e->callee.instructions).bci;
}

static void unlock(Expansion *e, int32_t locked_from) {
    Patch *patch = &e->patch;
    arrput(e->handlers, ((Handler){locked_from, position(e), position(e) + 3, 0, e->scope}));
    patch_load(patch, TYPE_REFERENCE, e->lock);
    patch_add(patch, OP_monitorexit, 0);
    patch_add(patch, OP_goto, position(e) + 4);
    patch_load(patch, TYPE_REFERENCE, e->lock);
    patch_add(patch, OP_monitorexit, 0);
    patch_add(patch, OP_athrow, 0);
}

static void leave(Expansion *e) {
    Patch *patch = &e->patch;
    BasicType type = e->method->return_type;
    patch_narrow(patch, type);
    bool moves_result = e->saved_count > 0 && type != TYPE_VOID;
    if (moves_result) patch_store(patch, type, e->result);
    for (uint32_t slot = 0; slot < e->saved_count; slot++) patch_load(patch, saved_type(e, slot), e->saved + slot);
    if (moves_result) patch_load(patch, type, e->result);
    patch_forget(patch, e->locals.first, e->locals.count);
}

static bool assign_locals(Expansion *e, uint32_t depth) {
    Optimizer *o = e->optimizer;
    if (is_synchronized(e) || arrlen(e->callee.handlers) > 0)
        e->saved_count = (uint32_t)o->values.depths[e->index] - o->body.instructions[e->index].pops;
    e->locals.count = e->callee.max_locals + is_synchronized(e) + (e->saved_count ? e->saved_count + 2 : 0);
    LocalRange *shared = &o->depth_locals[depth];
    bool needs_more = e->locals.count > shared->count;
    if (!optimizer_has_room(o, arrlenu(e->callee.instructions),
                            e->callee.max_stack + (needs_more ? e->locals.count : 0)))
        return false;
    if (needs_more) {
        *shared = (LocalRange){o->body.max_locals, e->locals.count};
        o->body.max_locals += e->locals.count;
    }
    e->locals.first = shared->first;
    e->lock = e->locals.first + e->callee.max_locals;
    e->saved = e->lock + is_synchronized(e);
    e->result = e->saved + e->saved_count;
    return true;
}

static uint64_t path_of(const Optimizer *o, const Instruction *call) {
    return XXH3_64bits_withSeed(&call->bci, sizeof call->bci, o->scopes[call->scope].path);
}

static void expand(Expansion *e) {
    Optimizer *o = e->optimizer;
    Instruction call = o->body.instructions[e->index];
    Scope scope = e->callee.scopes[0];
    scope.parent = call.scope;
    scope.call_bci = call.bci;
    InlinedScope inlined = {.path = path_of(o, &call), .depth = o->scopes[call.scope].depth + 1};
    e->scope = (uint16_t)arrlen(o->scopes);
    arrput(o->body.scopes, scope);
    arrput(o->scopes, inlined);
    uint32_t stack = (uint32_t)o->values.depths[e->index] - call.pops + e->callee.max_stack + PATCH_STACK_SLOTS;
    if (stack > o->body.max_stack) o->body.max_stack = stack;

    e->patch = (Patch){.scope = e->scope};
    enter(e);
    int32_t start = position(e);
    copy_code(e);
    if (is_synchronized(e)) unlock(e, start);
    leave(e);
    body_replace(&o->body, e->index, &e->patch);
    while (arrlen(e->handlers) > 0) {
        Handler handler = arrpop(e->handlers);
        arrins(o->body.handlers, 0, handler);
    }
    arrfree(e->handlers);
}

static bool inline_call(Optimizer *o, int32_t index, Target target) {
    const Method *method = target.method;
    Expansion e = {.optimizer = o, .method = method, .index = index};
    e.may_be_null = !target.receiver && !method->is_constructor;
    Error err;
    if (!body_decode(&e.callee, method_file(method), method->info, method->owner->id, &err)) return false;
    if (o->profile) profile_prune(o->profile, method, &e.callee);
    bool ok =
        can_be_copied(&e.callee, !o->profile) && assign_locals(&e, o->scopes[o->body.instructions[index].scope].depth);
    if (ok) expand(&e);
    if (ok && target.assumed_final) arrput(o->assumed_final, target.assumed_final);
    body_free(&e.callee);
    return ok;
}

static bool is_planned(const Optimizer *o, int32_t index) {
    uint64_t path = path_of(o, &o->body.instructions[index]);
    for (ptrdiff_t i = 0; i < arrlen(o->plan); i++)
        if (o->plan[i].path == path) return o->plan[i].is_useful;
    return false;
}

static bool is_promising(const Optimizer *o, int32_t index, Target target, const int32_t *obstacles) {
    const Instruction *call = &o->body.instructions[index];
    if (target.receiver && (target.method->access & ACC_SYNCHRONIZED) && o->vm->options->flags.EliminateLocks)
        return true;
    for (uint32_t k = 0; k < call->pops; k++) {
        int32_t maker = values_maker(&o->values, values_operands(&o->values, index)[k]);
        if (optimizer_allocated_class(o, maker) && obstacles[maker] == NO_OBSTACLE) return true;
    }
    if (target.method->return_type != TYPE_REFERENCE || obstacles[index] != NO_OBSTACLE) return false;
    if (o->profile && profile_callee(o->profile, &o->body, call) == target.method) return true;
    const Summary *summary = summary_of(o->summaries, target.method, target.receiver);
    return summary && summary->returned == 1U << NODE_RESULT;
}

typedef struct {
    int32_t index;
    Target target;
} Choice;

bool inline_calls(Optimizer *o) {
    int32_t *obstacles = scalars_find_obstacles(o, true);
    Choice *choices = NULL;
    for (int32_t i = 0; i < o->values.length; i++) {
        if (!instruction_is_call(&o->body.instructions[i]) || o->values.depths[i] < 0) continue;
        Target target = target_of(o, i);
        if (target.method && (o->plan ? is_planned(o, i) : is_promising(o, i, target, obstacles)))
            arrput(choices, ((Choice){i, target}));
    }
    bool changed = false;
    while (arrlen(choices) > 0) {
        Choice choice = arrpop(choices);
        changed |= inline_call(o, choice.index, choice.target);
    }
    arrfree(choices);
    free(obstacles);
    return changed;
}
