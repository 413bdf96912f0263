#include "vm/optimizer/profile.h"

#include "vm/escape/linked.h"
#include "vm/optimizer/passes.h"
#include "vm/runtime/dispatch.h"
#include "vm/tracking/hot_stacks.h"

static void add_calls(Profile *profile, const HotStack *stack) {
    for (uint32_t depth = 1; depth < HOT_STACK_DEPTH; depth++) {
        CodePosition call = hot_stack_position(profile->vm, stack, depth);
        const Method *callee = hot_stack_position(profile->vm, stack, depth - 1).method;
        CallKey key = {call.method, call.bci};
        if (hmgeti(profile->callees, key) >= 0 && hmget(profile->callees, key) != callee) callee = NULL;
        hmput(profile->callees, key, callee);
    }
}

Profile profile_create(const Vm *vm) {
    Profile profile = {.vm = vm};
    const HotStack *stacks = hot_stacks_of(vm)->stacks;
    for (ptrdiff_t i = 0; i < hmlen(stacks); i++) add_calls(&profile, &stacks[i]);
    return profile;
}

void profile_free(Profile *profile) {
    hmfree(profile->callees);
    hmfree(profile->sole_targets);
}

const Method *profile_callee(Profile *profile, const Body *body, const Instruction *call) {
    CallKey key = {scope_method(profile->vm, &body->scopes[call->scope]), call->bci};
    return hmget(profile->callees, key);
}

static Method *sole_target_that_ran(const Vm *vm, Method *resolved) {
    Method *sole = NULL;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        Class *cls = vm->classes[id];
        if (!cls || cls->kind != KIND_INSTANCE || cls->state != STATE_INITIALIZED) continue;
        if ((cls->access & (ACC_ABSTRACT | ACC_INTERFACE)) || !class_is_subtype(cls, resolved->owner)) continue;
        Method *target = method_try_select(cls, resolved);
        if (!target || !target->code) continue;
        if (sole && sole != target) return NULL;
        sole = target;
    }
    return sole;
}

Method *profile_target(Profile *profile, const Body *body, const Instruction *call, Method *resolved) {
    if (call->opcode != OP_invokevirtual && call->opcode != OP_invokeinterface) return NULL;
    const Method *seen = profile_callee(profile, body, call);
    if (seen && seen->name == resolved->name && seen->descriptor == resolved->descriptor && !method_is_static(seen))
        return &seen->owner->methods[seen->index];
    if (hmgeti(profile->sole_targets, resolved) < 0) {
        Method *sole = sole_target_that_ran(profile->vm, resolved);
        hmput(profile->sole_targets, resolved, sole);
    }
    return hmget(profile->sole_targets, resolved);
}

// A call through a handle, or on an array, is linked in a way of its own.
static bool has_never_run(const Vm *vm, const Body *body, const Instruction *at) {
    if (at->opcode == OP_new) return !linked_class(vm, body, at);
    if (at->opcode >= OP_getstatic && at->opcode <= OP_putfield) return !linked_field(vm, body, at);
    if (!instruction_is_call(at) || linked_method(vm, body, at)) return false;
    const ClassFile *file = body->scopes[at->scope].file;
    const char *named = constant_text(file, file->constants[at->operand].first)->text;
    return named[0] != '[' && strncmp(named, "java/lang/invoke/", strlen("java/lang/invoke/")) != 0;
}

// From a primitive to the class that declares it.
static bool is_boxing(const Method *method) {
    const char *descriptor = method->descriptor->text;
    return symbol_is(method->name, "valueOf") && strchr("CSIJ", descriptor[1]) && descriptor[2] == ')' &&
           strncmp(method->owner->name->text, "java/lang/", strlen("java/lang/")) == 0 &&
           !symbol_is(method->owner->name, "java/lang/String");
}

static void jump(Instruction *at, int32_t target) {
    *at = (Instruction){.opcode = OP_goto, .bci = at->bci, .scope = at->scope, .operand = target};
}

void profile_prune(const Profile *profile, const Method *method, Body *body) {
    for (int32_t i = 0; i < arrlen(body->instructions); i++) {
        Instruction *at = &body->instructions[i];
        if (has_never_run(profile->vm, body, at))
            jump(at, i);
        else if (at->opcode == OP_new && i > 0 && is_boxing(method))
            jump(body->instructions, i);
    }
    body_mark_targets(body);
}
