// What each instruction asks of the frame and does to it (JVMS 4.10.1.9), apart from fields and calls.
#include "vm/classfile/bytecode.h"
#include "vm/classfile/verify/types.h"

static const char *const BAD_OPERAND = "Bad type on operand stack";

bool verifier_push(Verifier *v, SlotType type) {
    TypeFrame *frame = &v->frame;
    if (frame->depth + slot_is_wide(type) >= v->body.max_stack) return verifier_refuse(v, "Operand stack overflow");
    frame->stack[frame->depth++] = type;
    if (slot_is_wide(type)) frame->stack[frame->depth++] = slot_of(SLOT_SECOND_HALF);
    return true;
}

bool verifier_pop_slot(Verifier *v, SlotType *found) {
    *found = slot_of(SLOT_TOP);
    if (v->frame.depth == 0) return verifier_refuse(v, "Operand stack underflow");
    *found = v->frame.stack[--v->frame.depth];
    return true;
}

bool verifier_pop(Verifier *v, SlotType expected) {
    SlotType found;
    if (!verifier_pop_slot(v, &found)) return false;
    if (slot_is_wide(expected) && found.kind == SLOT_SECOND_HALF && !verifier_pop_slot(v, &found)) return false;
    return slot_require(v, found, expected, BAD_OPERAND);
}

bool verifier_replace(Verifier *v, SlotType old, SlotType replacement) {
    TypeFrame *frame = &v->frame;
    for (uint32_t i = 0; i < frame->depth; i++)
        if (slot_equals(frame->stack[i], old)) frame->stack[i] = replacement;
    for (uint32_t i = 0; i < frame->local_count; i++) {
        if (!slot_equals(frame->locals[i], old)) continue;
        frame->locals[i] = replacement;
        v->locals_changed = true;
    }
    return verifier_charge(v, frame->depth + frame->local_count, 0);
}

static bool is_reference(SlotType type) {
    return type.kind == SLOT_OBJECT || type.kind == SLOT_NULL || slot_is_uninitialized(type);
}

// Pops the types that the instruction set lists, from the last down to number `first`.
static bool pop_listed(Verifier *v, const Instruction *instruction, size_t first) {
    const char *types = opcode_info[instruction->opcode].pops;
    for (size_t i = strlen(types); i-- > first;) {
        SlotType found;
        bool ok = types[i] != 'A'
                      ? verifier_pop(v, slot_for_descriptor(v, &types[i]))
                      : verifier_pop_slot(v, &found) &&
                            (is_reference(found) || verifier_refuse_type(v, BAD_OPERAND, found, v->object_type));
        if (!ok) return false;
    }
    return true;
}

static bool push_listed(Verifier *v, const Instruction *instruction) {
    return !instruction->pushes || verifier_push(v, slot_for_descriptor(v, opcode_info[instruction->opcode].pushes));
}

static bool check_local(Verifier *v, const Instruction *instruction, const char *descriptor) {
    SlotType found = v->frame.locals[instruction->operand];
    SlotType expected = *descriptor == 'A' ? v->object_type : slot_for_descriptor(v, descriptor);
    return (*descriptor == 'A' ? is_reference(found) : slot_equals(found, expected)) ||
           verifier_refuse_type(v, "Bad local variable type", found, expected);
}

static void set_local(Verifier *v, uint32_t slot, SlotType type) {
    SlotType *locals = v->frame.locals;
    if (slot_equals(locals[slot], type)) return;
    uint32_t last = slot + slot_is_wide(type);
    if (locals[slot].kind == SLOT_SECOND_HALF) locals[slot - 1] = slot_of(SLOT_TOP);
    if (slot_is_wide(locals[last])) locals[last + 1] = slot_of(SLOT_TOP);
    locals[last] = slot_of(SLOT_SECOND_HALF);
    locals[slot] = type;
    v->locals_changed = true;
}

static bool verify_store(Verifier *v, const Instruction *instruction) {
    TypeFrame *frame = &v->frame;
    bool stores_return_address = instruction->opcode == OP_astore && frame->depth > 0 &&
                                 frame->stack[frame->depth - 1].kind == SLOT_RETURN_ADDRESS;
    if (stores_return_address)
        frame->depth--;
    else if (!pop_listed(v, instruction, 0))
        return false;
    set_local(v, (uint32_t)instruction->operand, frame->stack[frame->depth]);
    return true;
}

// `number` counts through the array instructions in their order: iaload, laload, ... saload.
static bool pop_array(Verifier *v, int number, SlotType *array) {
    if (!verifier_pop_slot(v, array)) return false;
    if (array->kind == SLOT_NULL) return true;
    char wanted = "IJFDLBCS"[number];
    if (slot_is_array(*array)) {
        char found = array->name->text[1];
        if (found == wanted || (found == 'Z' && wanted == 'B') || (found == '[' && wanted == 'L')) return true;
    }
    return verifier_refuse(v, "Bad type on operand stack in array access");
}

static bool verify_array_load(Verifier *v, const Instruction *instruction) {
    SlotType array;
    if (!pop_listed(v, instruction, 1) || !pop_array(v, instruction->opcode - OP_iaload, &array)) return false;
    if (instruction->opcode != OP_aaload) return push_listed(v, instruction);
    return verifier_push(v, array.kind == SLOT_NULL ? array : slot_for_descriptor(v, array.name->text + 1));
}

static bool verify_array_store(Verifier *v, const Instruction *instruction) {
    SlotType array;
    bool ok = instruction->opcode == OP_aastore ? verifier_pop(v, v->object_type) && verifier_pop(v, slot_of(SLOT_INT))
                                                : pop_listed(v, instruction, 1);
    return ok && pop_array(v, instruction->opcode - OP_iastore, &array);
}

static bool verify_array_length(Verifier *v) {
    SlotType array;
    if (!verifier_pop_slot(v, &array)) return false;
    if (array.kind != SLOT_NULL && !slot_is_array(array))
        return verifier_refuse(v, "Bad type on operand stack in arraylength");
    return verifier_push(v, slot_of(SLOT_INT));
}

// Any rearrangement is allowed that keeps the halves of each long and double together.
static bool verify_shuffle(Verifier *v, const Instruction *instruction) {
    SlotType popped[4] = {0};
    for (uint32_t i = instruction->pops; i-- > 0;)
        if (!verifier_pop_slot(v, &popped[i])) return false;
    if (popped[0].kind == SLOT_SECOND_HALF) return verifier_refuse(v, BAD_OPERAND);
    for (const char *source = opcode_shuffle(instruction->opcode); *source; source++) {
        SlotType type = popped[*source - '0'];
        if (type.kind == SLOT_SECOND_HALF || (slot_is_wide(type) && source[1] != source[0] + 1))
            return verifier_refuse(v, BAD_OPERAND);
        if (!verifier_push(v, type)) return false;
        source += slot_is_wide(type);
    }
    return true;
}

static SlotType constant_slot(Verifier *v, uint16_t index) {
    switch (constant_tag(v->file, index)) {
    case CONSTANT_STRING: return slot_named(v, "java/lang/String");
    case CONSTANT_CLASS: return slot_named(v, "java/lang/Class");
    case CONSTANT_METHOD_HANDLE: return slot_named(v, "java/lang/invoke/MethodHandle");
    case CONSTANT_METHOD_TYPE: return slot_named(v, "java/lang/invoke/MethodType");
    case CONSTANT_DYNAMIC: return slot_for_descriptor(v, constant_member_descriptor(v->file, index)->text);
    default: return slot_for_descriptor(v, (char[]){basic_type_letter(constant_type(v->file, index)), '\0'});
    }
}

static bool verify_return(Verifier *v, const Instruction *instruction) {
    const char *declared = descriptor_return(v->method->descriptor->text);
    if (instruction->opcode == OP_return) {
        if (*declared != 'V') return verifier_refuse(v, "Method expects a return value");
        return !v->frame.is_this_uninitialized ||
               verifier_refuse(v, "Constructor must call super() or this() before return");
    }
    if (!pop_listed(v, instruction, 0)) return false;
    if (*declared == 'V') return verifier_refuse(v, "Method does not expect a return value");
    return slot_require(v, v->frame.stack[v->frame.depth], slot_for_descriptor(v, declared), "Bad return type");
}

static bool verify_allocation(Verifier *v, const Instruction *instruction) {
    for (uint32_t i = 0; i < instruction->pops; i++)
        if (!verifier_pop(v, slot_of(SLOT_INT))) return false;
    if (instruction->opcode == OP_newarray)
        return verifier_push(v, slot_named(v, (char[]){'[', basic_type_letter((BasicType)instruction->operand), '\0'}));
    if (instruction->opcode == OP_new) { // an earlier object from here must not be initialized along with this one
        SlotType type = {.kind = SLOT_UNINITIALIZED, .origin = v->index};
        return verifier_replace(v, type, slot_of(SLOT_TOP)) && verifier_push(v, type);
    }
    SlotType named = slot_object(constant_text(v->file, (uint16_t)instruction->operand));
    return verifier_push(v, instruction->opcode == OP_anewarray ? slot_array_of(v, named) : named);
}

// Whether an instruction stands for the given one of jsr and ret.
static bool stands_for(const Verifier *v, const Instruction *instruction, Opcode opcode) {
    Bytecode original;
    if (!v->body.had_subroutines || !bytecode_read(v->method, instruction->bci, &original)) return false;
    bytecode_generalize(&original);
    return original.opcode == opcode;
}

static bool verify_ret(Verifier *v, const Instruction *instruction) {
    SlotType address = v->frame.locals[instruction->second];
    return (address.kind == SLOT_RETURN_ADDRESS && address.origin + 2 == instruction->operand) ||
           verifier_refuse(v, "Register does not contain return address");
}

static bool execute(Verifier *v, const Instruction *instruction) {
    uint16_t index = (uint16_t)instruction->operand;
    switch (instruction->opcode) {
    case OP_aconst_null:
        return verifier_push(v, stands_for(v, instruction, OP_jsr)
                                    ? (SlotType){.kind = SLOT_RETURN_ADDRESS, .origin = v->index}
                                    : slot_of(SLOT_NULL));
    case OP_goto: return !stands_for(v, instruction, OP_ret) || verify_ret(v, instruction);
    case OP_ldc: return verifier_push(v, constant_slot(v, index));
    case OP_iload ... OP_aload:
        return check_local(v, instruction, opcode_info[instruction->opcode].pushes) &&
               verifier_push(v, v->frame.locals[index]);
    case OP_iinc: return check_local(v, instruction, "I");
    case OP_istore ... OP_astore: return verify_store(v, instruction);
    case OP_iaload ... OP_saload: return verify_array_load(v, instruction);
    case OP_iastore ... OP_sastore: return verify_array_store(v, instruction);
    case OP_arraylength: return verify_array_length(v);
    case OP_pop ... OP_swap: return verify_shuffle(v, instruction);
    case OP_ireturn ... OP_return: return verify_return(v, instruction);
    case OP_getstatic ... OP_putfield: return verify_field_access(v, instruction);
    case OP_invokevirtual ... OP_invokedynamic: return verify_call(v, instruction);
    case OP_new ... OP_anewarray:
    case OP_multianewarray: return verify_allocation(v, instruction);
    case OP_athrow: return verifier_pop(v, v->throwable_type);
    case OP_checkcast:
        return verifier_pop(v, v->object_type) && verifier_push(v, slot_object(constant_text(v->file, index)));
    case OP_instanceof: return verifier_pop(v, v->object_type) && push_listed(v, instruction);
    default: return pop_listed(v, instruction, 0) && push_listed(v, instruction);
    }
}

static bool visit_handlers(Verifier *v, EdgeVisitor *edges) {
    for (ptrdiff_t i = 0; i < arrlen(v->body.handlers); i++) {
        const Handler *handler = &v->body.handlers[i];
        if (v->index < handler->start || v->index >= handler->end) continue;
        if (!v->locals_changed && v->index != handler->start) continue;
        if (v->body.max_stack == 0) return verifier_refuse(v, "Operand stack overflow");
        SlotType caught = verifier_caught_type(v, handler);
        TypeFrame entry = v->frame;
        entry.stack = &caught;
        entry.depth = 1;
        if (!edges->visit(edges, handler->target, &entry)) return false;
    }
    v->locals_changed = false;
    return verifier_charge(v, 1 + arrlenu(v->body.handlers), 0);
}

static bool is_initialization_of_this(const Verifier *v, const Instruction *instruction) {
    return instruction->opcode == OP_invokespecial && v->frame.depth >= instruction->pops &&
           v->frame.stack[v->frame.depth - instruction->pops].kind == SLOT_UNINITIALIZED_THIS;
}

bool verify_instruction(Verifier *v, EdgeVisitor *edges) {
    Instruction *instruction = &v->body.instructions[v->index];
    bool initializes_this = is_initialization_of_this(v, instruction);
    if (!visit_handlers(v, edges) || !execute(v, instruction)) return false;
    // A constructor that throws leaves its object neither usable nor fit to be initialized again.
    if (instruction->opcode == OP_invokespecial && v->locals_changed && !visit_handlers(v, edges)) return false;
    if (initializes_this) v->frame.is_this_uninitialized = false;
    for (int32_t i = 0; i < instruction_target_count(&v->body, instruction); i++)
        if (!edges->visit(edges, *instruction_target(&v->body, instruction, i), &v->frame)) return false;
    return true;
}
