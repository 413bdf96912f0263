#include "vm/model/frame.h"

#include "vm/model/invariants.h"
#include "vm/model/vm.h"

void frame_visit_references(Frame *frame, const Frame *callee, RootVisitor *visitor) {
    const Code *code = frame->code;
    if (!code) return;
    ASSERT(frame_is_current(frame), "a frame of %s.%s has no map", code->method->owner->name->text,
           code->method->name->text);
    const uint64_t *map = code->maps + frame_point(frame)->map;
    for (uint32_t word = 0; word < code->map_words; word++) {
        for (uint64_t bits = map[word]; bits; bits &= bits - 1) {
            Value *slot = frame->slots + (size_t)word * 64 + __builtin_ctzll(bits);
            if (callee && slot >= callee->slots) break;
            root_visit(visitor, &slot->ref);
        }
    }
    if (frame_has_lock_slot(frame)) root_visit(visitor, &frame->locked);
}

static void enter_scope(StackWalk *walk, uint16_t scope, uint16_t bci) {
    const Code *code = walk->frame->code;
    walk->scope = scope;
    walk->bci = bci;
    walk->method = code_scope_method(walk->vm, code, scope);
}

static void enter_frame(StackWalk *walk, Frame *frame) {
    while (frame && !frame->code) frame = frame->caller;
    walk->frame = frame;
    walk->method = NULL;
    if (frame) enter_scope(walk, frame_point(frame)->scope, frame_point(frame)->bci);
}

Method *code_scope_method(const Vm *vm, const Code *code, uint16_t scope) {
    return scope == 0 ? code->method : scope_method(vm, &code->scopes[scope]);
}

Method *scope_method(const Vm *vm, const Scope *scope) {
    return &class_edition_of(vm->classes[scope->class_id], scope->file)->methods[scope->method - scope->file->methods];
}

StackWalk stack_walk(const Thread *t) {
    StackWalk walk = {.vm = t->vm};
    enter_frame(&walk, t->stack.frame);
    return walk;
}

void stack_walk_next(StackWalk *walk) {
    if (walk->scope == 0) {
        enter_frame(walk, walk->frame->caller);
        return;
    }
    const Scope *inlined = &walk->frame->code->scopes[walk->scope];
    enter_scope(walk, inlined->parent, inlined->call_bci);
}
