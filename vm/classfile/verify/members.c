// The rules for field accesses and calls (JVMS 4.10.1.8, 4.10.1.9).
#include "vm/classfile/verify/types.h"

typedef struct {
    SlotType owner;
    const Symbol *name, *descriptor;
    bool is_in_interface;
} Member;

static Member member_of(const Verifier *v, const Instruction *instruction) {
    uint16_t index = (uint16_t)instruction->operand;
    Member member = {.name = constant_member_name(v->file, index),
                     .descriptor = constant_member_descriptor(v->file, index),
                     .is_in_interface = v->file->tags[index] == CONSTANT_INTERFACE_METHODREF};
    if (instruction->opcode != OP_invokedynamic)
        member.owner = slot_object(constant_text(v->file, v->file->constants[index].first));
    return member;
}

// A protected member of a superclass in another package may be used only on objects of this class.
static bool check_protected(Verifier *v, const Member *member, SlotType receiver) {
    if (slot_equals(receiver, v->this_type)) return true;
    Answer answer =
        v->hierarchy->is_foreign_protected(v->hierarchy, member->owner.name, member->name, member->descriptor);
    if (answer != ANSWER_YES) return answer == ANSWER_NO;
    if (slot_is_array(receiver) && symbol_is(member->name, "clone")) return true;
    const char *problem = "Bad access to protected data";
    if (slot_equals(receiver, v->object_type)) return verifier_refuse_type(v, problem, receiver, v->this_type);
    return slot_require(v, receiver, v->this_type, problem);
}

static bool declares_field(const ClassFile *file, const Member *member) {
    for (uint16_t i = 0; i < file->field_count; i++)
        if (file->fields[i].name == member->name && file->fields[i].descriptor == member->descriptor) return true;
    return false;
}

static bool pop_receiver(Verifier *v, const Member *member, bool is_field_store) {
    SlotType receiver;
    if (!verifier_pop_slot(v, &receiver)) return false;
    if (is_field_store && receiver.kind == SLOT_UNINITIALIZED_THIS && slot_equals(member->owner, v->this_type) &&
        declares_field(v->file, member))
        return true;
    return slot_require(v, receiver, member->owner, "Bad type on operand stack") &&
           check_protected(v, member, receiver);
}

bool verify_field_access(Verifier *v, const Instruction *instruction) {
    Member field = member_of(v, instruction);
    if (slot_is_array(field.owner)) return verifier_refuse(v, "Expecting reference to class");
    SlotType type = slot_for_descriptor(v, field.descriptor->text);
    switch (instruction->opcode) {
    case OP_getstatic: return verifier_push(v, type);
    case OP_putstatic: return verifier_pop(v, type);
    case OP_getfield: return pop_receiver(v, &field, false) && verifier_push(v, type);
    default: return verifier_pop(v, type) && pop_receiver(v, &field, true);
    }
}

static bool pop_arguments(Verifier *v, const Symbol *descriptor) {
    const char *parameters[MAX_PARAMETER_SLOTS];
    size_t count = 0;
    FOR_EACH_PARAMETER(p, descriptor->text, 0) {
        if (count == MAX_PARAMETER_SLOTS) return verifier_refuse(v, "Too many arguments");
        parameters[count++] = p.text;
    }
    while (count > 0)
        if (!verifier_pop(v, slot_for_descriptor(v, parameters[--count]))) return false;
    return true;
}

static bool verify_construction(Verifier *v, const Member *constructor) {
    SlotType receiver;
    if (!verifier_pop_slot(v, &receiver)) return false;
    const Symbol *owner = constructor->owner.name;
    if (receiver.kind == SLOT_UNINITIALIZED_THIS) {
        if (owner != v->file->name && owner != v->file->super_name) return verifier_refuse(v, "Bad <init> method call");
        return verifier_replace(v, receiver, v->this_type);
    }
    if (receiver.kind != SLOT_UNINITIALIZED) return verifier_refuse(v, "Bad operand type when invoking <init>");
    if (owner != constant_text(v->file, (uint16_t)v->body.instructions[receiver.origin].operand))
        return verifier_refuse(v, "Call to wrong <init> method");
    return check_protected(v, constructor, constructor->owner) && verifier_replace(v, receiver, constructor->owner);
}

static bool check_special_owner(Verifier *v, const Member *method) {
    const ClassFile *file = v->file;
    if (method->owner.name == file->name || method->owner.name == file->super_name) return true;
    for (uint16_t i = 0; i < file->interfaces.count; i++)
        if (constant_text(file, file->interfaces.items[i]) == method->owner.name) return true;
    if (!slot_require(v, v->this_type, method->owner,
                      "Bad invokespecial instruction: current class isn't assignable to reference class."))
        return false;
    return !method->is_in_interface ||
           verifier_refuse(v, "Bad invokespecial instruction: interface method reference is in an indirect "
                              "superinterface.");
}

static bool verify_receiver(Verifier *v, Opcode opcode, const Member *method) {
    switch (opcode) {
    case OP_invokevirtual: return pop_receiver(v, method, false);
    case OP_invokeinterface: return verifier_pop(v, method->owner);
    case OP_invokespecial:
        if (symbol_is(method->name, "<init>")) return verify_construction(v, method);
        return check_special_owner(v, method) && verifier_pop(v, v->this_type);
    default: return true;
    }
}

bool verify_call(Verifier *v, const Instruction *instruction) {
    Member method = member_of(v, instruction);
    if (!pop_arguments(v, method.descriptor) || !verify_receiver(v, instruction->opcode, &method)) return false;
    const char *result = descriptor_return(method.descriptor->text);
    return *result == 'V' || verifier_push(v, slot_for_descriptor(v, result));
}
