#include "vm/runtime/alterations.h"

#include "vm/classfile/disassemble.h"
#include "vm/runtime/binding.h"

// A tool that rewrites a class may number its constants anew.
static bool is_same_operand(const Body *one, const Body *other, ptrdiff_t i) {
    const Instruction *a = &one->instructions[i], *b = &other->instructions[i];
    if (!disassemble_constant_index(one->scopes[0].method, a->bci)) return a->operand == b->operand;
    OWNED_TEXT constant = disassemble_constant(one->scopes[0].file, (uint16_t)a->operand);
    OWNED_TEXT other_constant = disassemble_constant(other->scopes[0].file, (uint16_t)b->operand);
    return strcmp(constant, other_constant) == 0;
}

// Code with a switch or a handler is taken to differ, which costs only time.
static bool is_same_body(const Body *one, const Body *other) {
    if (arrlen(one->instructions) != arrlen(other->instructions) || other->switches || one->handlers || other->handlers)
        return false;
    for (ptrdiff_t i = 0; i < arrlen(one->instructions); i++) {
        const Instruction *a = &one->instructions[i], *b = &other->instructions[i];
        if (a->opcode != b->opcode || a->second != b->second || !is_same_operand(one, other, i)) return false;
    }
    return true;
}

static bool has_same_code(const Method *method, const ClassFile *file, const MethodInfo *info) {
    Body before, after;
    Error err;
    if (!info->code || !method->info->code || !body_decode(&before, file, info, method->owner->id, &err)) return false;
    const bool decoded = body_decode(&after, method_file(method), method->info, method->owner->id, &err);
    const bool same = decoded && is_same_body(&before, &after);
    if (decoded) body_free(&after);
    body_free(&before);
    return same;
}

void alterations_note(const Vm *vm, Class *cls, const ClassFile *original) {
    for (const MethodInfo *info = original->methods; info < original->methods + original->method_count; info++) {
        Method *method = class_declared_method(cls, info->name, info->descriptor);
        if (method && binding_find(vm, method).intrinsic) method->is_altered = !has_same_code(method, original, info);
    }
}
