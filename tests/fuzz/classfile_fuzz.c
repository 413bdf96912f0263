// Class files through the parser, the verifier and all that reads code. Verified code must never fail to decode or map.
#include "support/fatal.h"
#include "vm/classfile/disassemble.h"
#include "vm/classfile/flow.h"
#include "vm/classfile/null_message.h"
#include "vm/classfile/verifier.h"

enum { SAMPLED_INSTRUCTIONS = 4, SMALL_METHOD = 4096 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

// Answers are arbitrary but steady, and mostly let verification go on.
static Answer is_interface(Hierarchy *self, const Symbol *name) {
    (void)self;
    return name->hash % 4 == 0 ? ANSWER_YES : ANSWER_NO;
}

static Answer is_subclass(Hierarchy *self, const Symbol *name, const Symbol *ancestor) {
    (void)self;
    return (name->hash ^ ancestor->hash) % 64 == 0 ? ANSWER_FAILED : ANSWER_YES;
}

static Answer common_superclass(Hierarchy *self, const Symbol *first, const Symbol *second, const Symbol **common) {
    (void)self;
    *common = first->hash < second->hash ? first : second;
    return ANSWER_YES;
}

static Answer is_foreign_protected(Hierarchy *self, const Symbol *owner, const Symbol *name, const Symbol *descriptor) {
    (void)self;
    return (owner->hash ^ name->hash ^ descriptor->hash) % 16 == 0 ? ANSWER_YES : ANSWER_NO;
}

static void describe(const ClassFile *file, const MethodInfo *method, uint32_t bci) {
    free(disassemble_instruction(file, method, bci));
    free(disassemble_constant(file, disassemble_constant_index(method, bci)));
    free(null_pointer_message(file, method, bci));
    method_info_line(file, method, bci);
    method_info_local_name(file, method, 0, bci);
}

static void read_code(const ClassFile *file, const MethodInfo *method, bool is_verified) {
    Body body;
    Flow flow;
    Error err;
    if (!body_decode(&body, file, method, 0, &err)) {
        ASSERT(!is_verified, "verified code does not decode: %s", err.message);
        return;
    }
    size_t length = arrlenu(body.instructions);
    if (flow_analyze(&flow, &body, &err))
        flow_free(&flow);
    else
        ASSERT(!is_verified || length > SMALL_METHOD, "verified code has no flow: %s", err.message);
    for (size_t i = 0; i < length; i += length / SAMPLED_INSTRUCTIONS + 1)
        describe(file, method, body.instructions[i].bci);
    body_free(&body);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static SymbolTable *symbols;
    if (!symbols) symbols = symbol_table_new();
    ClassFault fault;
    ClassFile *file = classfile_parse(symbols, bytes, size, &(ParseOptions){.privileged = true}, &fault);
    if (!file) return 0;
    Hierarchy hierarchy = {is_interface, is_subclass, common_superclass, is_foreign_protected};
    bool is_verified = verify_class(symbols, file, &hierarchy, &fault);
    for (uint16_t i = 0; i < file->method_count; i++)
        if (file->methods[i].code) read_code(file, &file->methods[i], is_verified);
    classfile_free(symbols, file);
    return 0;
}
