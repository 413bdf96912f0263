#include "vm/escape/linked.h"

#include "vm/runtime/dispatch.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/resolve.h"

static const Edition *scope_edition(const Vm *vm, const Body *body, const Instruction *instruction) {
    return scope_method(vm, &body->scopes[instruction->scope])->edition;
}

static const Resolution *resolution_of(const Vm *vm, const Body *body, const Instruction *instruction) {
    return &scope_edition(vm, body, instruction)->resolutions[instruction->operand];
}

Class *linked_class(const Vm *vm, const Body *body, const Instruction *instruction) {
    return resolution_of(vm, body, instruction)->cls;
}

Field *linked_field(const Vm *vm, const Body *body, const Instruction *instruction) {
    return resolution_of(vm, body, instruction)->field;
}

Method *linked_method(const Vm *vm, const Body *body, const Instruction *instruction) {
    return instruction->opcode == OP_invokedynamic ? NULL : resolution_of(vm, body, instruction)->method;
}

static Class *find_loaded(const Vm *vm, const Edition *from, uint16_t index) {
    if (from->resolutions[index].cls) return from->resolutions[index].cls;
    const Symbol *name = constant_text(from->file, index);
    Class *cls = class_find_loaded(from->owner->loader, name);
    if (cls || strncmp(name->text, "java/", strlen("java/")) != 0) return cls;
    return class_find_loaded(vm->boot_loader, name); // no loader of the program may define such a class
}

Class *loaded_class(const Vm *vm, const Body *body, const Instruction *instruction) {
    return find_loaded(vm, scope_edition(vm, body, instruction), (uint16_t)instruction->operand);
}

static uint16_t class_index_of(const Edition *from, const Instruction *call) {
    return from->file->constants[call->operand].first;
}

Method *loaded_method(const Vm *vm, const Body *body, const Instruction *instruction) {
    Method *resolved = linked_method(vm, body, instruction);
    if (resolved || instruction->opcode == OP_invokedynamic) return resolved;
    const Edition *from = scope_edition(vm, body, instruction);
    const Class *named = find_loaded(vm, from, class_index_of(from, instruction));
    uint16_t index = (uint16_t)instruction->operand;
    if (!named) return NULL;
    return method_lookup(named, constant_member_name(from->file, index), constant_member_descriptor(from->file, index));
}

static Method *special_target(const Class *from, const Class *named, Method *resolved) {
    if (resolved->is_constructor) return resolved->owner == named ? resolved : NULL;
    // A call that names a more distant superclass, or finds an inherited default, takes a search of its own.
    if (resolved->owner == named && (named == from || class_is_interface(named))) return resolved;
    return named == from->super && !class_is_interface(resolved->owner) ? resolved : NULL;
}

Method *linked_call_target(const Vm *vm, const Body *body, const Instruction *call, Method *resolved, Class *receiver) {
    if (!resolved || method_is_static(resolved) != (call->opcode == OP_invokestatic)) return NULL;
    if (call->opcode == OP_invokestatic) return resolved;
    const Edition *from = scope_edition(vm, body, call);
    Class *named = find_loaded(vm, from, class_index_of(from, call));
    if (call->opcode == OP_invokespecial) return named ? special_target(from->owner, named, resolved) : NULL;
    if (call->opcode == OP_invokevirtual && (resolved->access & (ACC_PRIVATE | ACC_FINAL))) return resolved;
    if (!receiver && named && (named->access & ACC_FINAL) && !class_is_array(named)) receiver = named;
    if (!receiver || !named || receiver->state < STATE_LINKED || !class_is_subtype(receiver, named)) return NULL;
    return method_try_select(receiver, resolved);
}

bool method_is_overridden(const Vm *vm, const Method *method, uint32_t first_id) {
    for (uint32_t id = first_id; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        if (!cls || cls->state == STATE_DEFINING || cls->kind != KIND_INSTANCE || cls == method->owner) continue;
        if (class_is_subtype(cls, method->owner) && class_declared_method(cls, method->name, method->descriptor))
            return true;
    }
    return false;
}
