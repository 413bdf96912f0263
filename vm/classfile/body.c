// Decoding also enforces the static constraints on code (JVMS 4.9.1), so the verifier is left with types alone.
#include "vm/classfile/body.h"

#include "support/fatal.h"

#include <string.h>

#include "support/containers.h"
#include "vm/classfile/bytecode.h"
#include "vm/classfile/reader.h"
#include "vm/classfile/subroutines.h"

static uint16_t count_slots(const char *types) {
    uint16_t slots = 0;
    for (; *types; types++) slots += *types == 'J' || *types == 'D' ? 2 : 1;
    return slots;
}

static uint16_t descriptor_slots(const char *descriptor) {
    return (uint16_t)basic_type_slots(descriptor_type(descriptor));
}

Instruction instruction_make(Opcode opcode, int32_t operand) {
    const OpcodeInfo *info = &opcode_info[opcode];
    return (Instruction){.opcode = (uint8_t)opcode,
                         .pops = count_slots(info->pops),
                         .pushes = count_slots(info->pushes),
                         .operand = operand};
}

BasicType constant_type(const ClassFile *file, uint16_t index) {
    switch (constant_tag(file, index)) {
    case CONSTANT_INTEGER: return TYPE_INT;
    case CONSTANT_FLOAT: return TYPE_FLOAT;
    case CONSTANT_LONG: return TYPE_LONG;
    case CONSTANT_DOUBLE: return TYPE_DOUBLE;
    case CONSTANT_CLASS:
    case CONSTANT_STRING:
    case CONSTANT_METHOD_HANDLE:
    case CONSTANT_METHOD_TYPE: return TYPE_REFERENCE;
    case CONSTANT_DYNAMIC: return descriptor_type(constant_member_descriptor(file, index)->text);
    default: return TYPE_VOID;
    }
}

BasicType instruction_result(const Body *body, const Instruction *instruction) {
    const ClassFile *file = body->scopes[instruction->scope].file;
    uint16_t index = (uint16_t)instruction->operand;
    switch (instruction->opcode) {
    case OP_ldc: return constant_type(file, index);
    case OP_getstatic:
    case OP_getfield: return descriptor_type(constant_member_descriptor(file, index)->text);
    case OP_invokevirtual ... OP_invokedynamic:
        return descriptor_type(descriptor_return(constant_member_descriptor(file, index)->text));
    default: return instruction->pushes ? descriptor_type(opcode_info[instruction->opcode].pushes) : TYPE_VOID;
    }
}

// Each of the following completes an instruction's stack effect, and returns what is wrong with it or NULL.

static const char *const WRONG_CONSTANT = "Illegal type in constant pool";

static const char *decode_ldc(const ClassFile *file, Instruction *instruction, bool is_two_slots) {
    uint16_t index = (uint16_t)instruction->operand;
    instruction->pushes = (uint16_t)basic_type_slots(constant_type(file, index));
    if (constant_tag(file, index) == CONSTANT_CLASS && file->major_version < JAVA_5) return WRONG_CONSTANT;
    return instruction->pushes == (is_two_slots ? 2 : 1) ? NULL : WRONG_CONSTANT;
}

static const char *decode_field_access(const ClassFile *file, Instruction *instruction) {
    uint16_t index = (uint16_t)instruction->operand;
    if (constant_tag(file, index) != CONSTANT_FIELDREF) return WRONG_CONSTANT;
    uint16_t slots = descriptor_slots(constant_member_descriptor(file, index)->text);
    if (instruction->opcode == OP_getstatic || instruction->opcode == OP_getfield)
        instruction->pushes = slots;
    else
        instruction->pops += slots;
    return NULL;
}

static bool is_callable_by(const ClassFile *file, Opcode opcode, ConstantTag tag) {
    switch (opcode) {
    case OP_invokevirtual: return tag == CONSTANT_METHODREF;
    case OP_invokeinterface: return tag == CONSTANT_INTERFACE_METHODREF;
    case OP_invokedynamic: return tag == CONSTANT_INVOKE_DYNAMIC;
    default: return tag == CONSTANT_METHODREF || (tag == CONSTANT_INTERFACE_METHODREF && file->major_version >= JAVA_8);
    }
}

static const char *decode_call(const ClassFile *file, Instruction *instruction) {
    uint16_t index = (uint16_t)instruction->operand;
    if (!is_callable_by(file, instruction->opcode, constant_tag(file, index))) return WRONG_CONSTANT;
    const Symbol *name = constant_member_name(file, index);
    if (name->text[0] == '<' && !(instruction->opcode == OP_invokespecial && symbol_is(name, "<init>")))
        return "Illegal call to internal method";
    const char *descriptor = constant_member_descriptor(file, index)->text;
    uint32_t slots = instruction->pops + descriptor_parameter_slots(descriptor);
    if (slots > UINT16_MAX) return "Too many arguments";
    instruction->pops = (uint16_t)slots;
    instruction->pushes = descriptor_slots(descriptor_return(descriptor));
    if (instruction->second != (instruction->opcode == OP_invokeinterface ? instruction->pops : 0))
        return "Inconsistent args count operand";
    instruction->second = 0;
    return NULL;
}

static const char *decode_class_use(const ClassFile *file, Instruction *instruction) {
    uint16_t index = (uint16_t)instruction->operand;
    if (constant_tag(file, index) != CONSTANT_CLASS) return WRONG_CONSTANT;
    int32_t dimensions = (int32_t)strspn(constant_text(file, index)->text, "[");
    switch (instruction->opcode) {
    case OP_new: return dimensions > 0 ? "Illegal new instruction" : NULL;
    case OP_anewarray: return dimensions >= MAX_ARRAY_DIMENSIONS ? "Array with too many dimensions" : NULL;
    case OP_multianewarray:
        instruction->pops = (uint16_t)instruction->second;
        return instruction->second == 0 || instruction->second > dimensions
                   ? "Illegal dimension in multianewarray instruction"
                   : NULL;
    default: return NULL;
    }
}

static const char *decode_switch(Body *body, Instruction *instruction, const Bytecode *bytecode) {
    SwitchTable table = {.default_target = bytecode->operand};
    bool is_sorted = true;
    for (int32_t i = 0; i < bytecode->second; i++) {
        SwitchCase next = bytecode_case(bytecode, instruction->bci, i);
        if (i > 0 && next.key <= arrlast(table.cases).key) is_sorted = false;
        arrput(table.cases, next);
    }
    instruction->operand = (int32_t)arrlen(body->switches);
    instruction->second = 0;
    arrput(body->switches, table);
    const Scope *scope = body->scopes;
    for (const uint8_t *padding = scope->method->code + instruction->bci + 1; (padding - scope->method->code) % 4;)
        if (*padding++ && scope->file->major_version < JAVA_7) return "Nonzero padding byte in switch";
    return is_sorted ? NULL : "Bad lookupswitch instruction";
}

static const char *decode_operands(Body *body, Instruction *instruction, const Bytecode *bytecode) {
    const Scope *scope = body->scopes;
    switch (instruction->opcode) {
    case OP_iload ... OP_aload:
    case OP_istore ... OP_astore:
    case OP_iinc:
    case OP_ret: {
        uint32_t last = (uint32_t)instruction->operand + (instruction->pops + instruction->pushes == 2);
        return last < body->max_locals ? NULL : "Illegal local variable number";
    }
    case OP_ldc: return decode_ldc(scope->file, instruction, scope->method->code[instruction->bci] == OP_ldc2_w);
    case OP_getstatic ... OP_putfield: return decode_field_access(scope->file, instruction);
    case OP_invokevirtual ... OP_invokedynamic: return decode_call(scope->file, instruction);
    case OP_new:
    case OP_anewarray:
    case OP_multianewarray:
    case OP_checkcast:
    case OP_instanceof: return decode_class_use(scope->file, instruction);
    case OP_newarray:
        return instruction->operand >= TYPE_BOOLEAN && instruction->operand <= TYPE_LONG ? NULL : "Illegal array type";
    case OP_tableswitch:
    case OP_lookupswitch: return decode_switch(body, instruction, bytecode);
    default: return NULL;
    }
}

// Leaves targets as bcis. `starts` gets, for each bci, 1 + the index of the instruction that starts there.
static bool decode_instructions(Body *body, int32_t *starts, bool *has_subroutines, Error *err) {
    const MethodInfo *method = body->scopes->method;
    arrsetcap(body->instructions, method->code_length);
    Bytecode bytecode;
    for (uint32_t bci = 0; bci < method->code_length; bci += bytecode.length) {
        if (!bytecode_read(method, bci, &bytecode)) return error_set(err, "Bad instruction at offset %u", bci);
        bytecode_generalize(&bytecode);
        Instruction instruction = instruction_make(bytecode.opcode, bytecode.operand);
        instruction.bci = (uint16_t)bci;
        instruction.second = bytecode.second;
        const char *problem = decode_operands(body, &instruction, &bytecode);
        if (problem) return error_set(err, "%s at offset %u", problem, bci);
        *has_subroutines |= bytecode.opcode == OP_jsr || bytecode.opcode == OP_ret;
        arrput(body->instructions, instruction);
        starts[bci] = (int32_t)arrlen(body->instructions);
    }
    starts[method->code_length] = (int32_t)arrlen(body->instructions) + 1;
    return true;
}

static bool link_branches(Body *body, const int32_t *starts, Error *err) {
    for (Instruction *at = body->instructions; at < body->instructions + arrlen(body->instructions); at++) {
        for (int32_t i = 0, count = instruction_target_count(body, at); i < count; i++) {
            int32_t *target = instruction_target(body, at, i);
            if ((uint32_t)*target >= body->scopes->method->code_length || !starts[*target])
                return error_set(err, "Illegal target of jump or branch at offset %u", at->bci);
            *target = starts[*target] - 1;
        }
    }
    return true;
}

static bool decode_handlers(Body *body, const int32_t *starts, Error *err) {
    Attribute table = body->scopes->method->handlers;
    for (ByteReader in = reader_over(table.bytes, table.length); reader_remaining(&in) > 0;) {
        Handler handler = {0};
        handler.start = starts[read_u2(&in)] - 1;
        handler.end = starts[read_u2(&in)] - 1;
        handler.target = starts[read_u2(&in)] - 1;
        handler.catch_type = read_u2(&in);
        if (handler.start < 0 || handler.end < 0 || handler.target < 0)
            return error_set(err, "Illegal exception table range or handler");
        arrput(body->handlers, handler);
    }
    return true;
}

void body_mark_targets(Body *body) {
    Instruction *code = body->instructions;
    for (ptrdiff_t i = 0; i < arrlen(code); i++) code[i].is_target = false;
    for (ptrdiff_t i = 0; i < arrlen(code); i++)
        for (int32_t k = instruction_target_count(body, &code[i]); k-- > 0;)
            code[*instruction_target(body, &code[i], k)].is_target = true;
    for (ptrdiff_t i = 0; i < arrlen(body->handlers); i++) code[body->handlers[i].target].is_target = true;
}

static bool is_well_formed(const Body *body) {
    const ptrdiff_t count = arrlen(body->instructions);
    for (Instruction *instruction = body->instructions; instruction < body->instructions + count; instruction++) {
        if (instruction->opcode == OP_jsr || instruction->opcode == OP_ret) return false;
        for (int32_t i = 0; i < instruction_target_count(body, instruction); i++) {
            int32_t target = *instruction_target(body, instruction, i);
            if (target < 0 || target >= count || !body->instructions[target].is_target) return false;
        }
    }
    return true;
}

bool body_decode(Body *body, const ClassFile *file, const MethodInfo *method, uint32_t class_id, Error *err) {
    *body = (Body){.max_locals = method->max_locals, .max_stack = method->max_stack};
    arrput(body->scopes, ((Scope){.file = file, .method = method, .class_id = class_id}));
    int32_t *starts = NEW_ARRAY(int32_t, method->code_length + 1);
    bool has_subroutines = false;
    bool ok = decode_instructions(body, starts, &has_subroutines, err) && link_branches(body, starts, err) &&
              decode_handlers(body, starts, err) && (!has_subroutines || subroutines_copy(body, err));
    free(starts);
    if (!ok) {
        body_free(body);
        return false;
    }
    body_mark_targets(body);
    CHECK(is_well_formed(body), "%s was decoded into a jump to nowhere, or kept a subroutine", method->name->text);
    return true;
}

void body_free(Body *body) {
    for (ptrdiff_t i = 0; i < arrlen(body->switches); i++) arrfree(body->switches[i].cases);
    arrfree(body->instructions);
    arrfree(body->switches);
    arrfree(body->handlers);
    arrfree(body->scopes);
    arrfree(body->entry_references);
}

int32_t body_add_switch(Body *body, const SwitchTable *original) {
    SwitchTable copy = {.default_target = original->default_target};
    for (ptrdiff_t i = 0; i < arrlen(original->cases); i++) arrput(copy.cases, original->cases[i]);
    arrput(body->switches, copy);
    return (int32_t)arrlen(body->switches) - 1;
}
