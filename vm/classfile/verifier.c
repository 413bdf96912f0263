#include "vm/classfile/verifier.h"

#include "vm/classfile/verify/types.h"

// Per method, and far above what any compiler's output needs: about a second, and 128 MB.
enum { MAX_WORK = 1 << 28, MAX_STORED_SLOTS = 1 << 23 };

static bool refuse(Verifier *v, const char *problem, const char *reason) {
    const char *class_name = v->file->name->text, *name = v->method->name->text;
    const char *descriptor = v->method->descriptor->text;
    v->fault->error_class = "java/lang/VerifyError";
    Error *err = &v->fault->error;
    if (v->infers)
        return error_set(err, "(class: %s, method: %s signature: %s) %s%s%s", class_name, name, descriptor, problem,
                         *reason ? ": " : "", reason);
    if (!v->body.instructions) return error_set(err, "%s in method %s.%s%s", problem, class_name, name, descriptor);
    uint32_t bci = v->body.instructions[v->index].bci;
    return error_set(err, "%s\nException Details:\n  Location:\n    %s.%s%s @%u: %s\n  Reason:\n    %s\n", problem,
                     class_name, name, descriptor, bci, opcode_info[v->method->code[bci]].name,
                     *reason ? reason : problem);
}

bool verifier_refuse(Verifier *v, const char *problem) { return refuse(v, problem, ""); }

static char *describe(SlotType type) {
    static const char *const names[] = {
        [SLOT_TOP] = "top",
        [SLOT_INT] = "integer",
        [SLOT_FLOAT] = "float",
        [SLOT_DOUBLE] = "double",
        [SLOT_LONG] = "long",
        [SLOT_NULL] = "null",
        [SLOT_UNINITIALIZED_THIS] = "uninitializedThis",
        [SLOT_UNINITIALIZED] = "uninitialized",
        [SLOT_SECOND_HALF] = "half of a long or double",
        [SLOT_RETURN_ADDRESS] = "return address",
    };
    return type.kind == SLOT_OBJECT ? text_format("'%s'", type.name->text) : text_copy(names[type.kind]);
}

bool verifier_refuse_type(Verifier *v, const char *problem, SlotType found, SlotType expected) {
    char *found_text = describe(found), *expected_text = describe(expected);
    char *reason = text_format("Type %s is not assignable to %s", found_text, expected_text);
    refuse(v, problem, reason);
    free(reason);
    free(expected_text);
    free(found_text);
    return false;
}

bool verifier_charge(Verifier *v, uint64_t work, uint64_t stored_slots) {
    v->work += work;
    v->stored_slots += stored_slots;
    return (v->work <= MAX_WORK && v->stored_slots <= MAX_STORED_SLOTS) ||
           verifier_refuse(v, "Method is too complex to verify");
}

static bool verify_catch_types(Verifier *v) {
    for (ptrdiff_t i = 0; i < arrlen(v->body.handlers); i++)
        if (!slot_require(v, verifier_caught_type(v, &v->body.handlers[i]), v->throwable_type,
                          "Catch type is not a subclass of Throwable"))
            return false;
    return true;
}

static void release_names(Verifier *v, ptrdiff_t kept) {
    while (arrlen(v->interned) > kept) symbol_release(v->symbols, arrpop(v->interned));
}

static bool verify_method(Verifier *v, const MethodInfo *method) {
    v->method = method;
    v->index = 0;
    v->work = v->stored_slots = 0;
    Error err;
    if (!body_decode(&v->body, v->file, method, 0, &err)) return verifier_refuse(v, err.message);
    ptrdiff_t names_before = arrlen(v->interned);
    SlotType *slots = NEW_ARRAY(SlotType, v->body.max_locals + v->body.max_stack + 1);
    v->frame = (TypeFrame){.locals = slots, .stack = slots + v->body.max_locals, .local_count = v->body.max_locals};
    bool ok = verify_catch_types(v) && (v->infers ? verify_by_inference(v) : verify_by_stack_maps(v));
    free(slots);
    release_names(v, names_before);
    body_free(&v->body);
    return ok;
}

static bool verify_methods(Verifier *v, bool infers) {
    v->infers = infers;
    v->fault->error_class = NULL;
    for (uint16_t i = 0; i < v->file->method_count; i++)
        if (v->file->methods[i].code && !verify_method(v, &v->file->methods[i])) return false;
    return true;
}

bool verify_class(SymbolTable *symbols, const ClassFile *file, Hierarchy *hierarchy, ClassFault *fault) {
    Verifier v = {.symbols = symbols, .file = file, .hierarchy = hierarchy, .fault = fault};
    v.this_type = slot_object(file->name);
    v.object_type = slot_named(&v, "java/lang/Object");
    v.throwable_type = slot_named(&v, "java/lang/Throwable");
    bool ok = verify_methods(&v, file->major_version < JAVA_6);
    // Tools of that time rewrote code and left its stack maps stale.
    if (!ok && fault->error_class && file->major_version == JAVA_6) ok = verify_methods(&v, true);
    release_names(&v, 0);
    arrfree(v.interned);
    return ok;
}
