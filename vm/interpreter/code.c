// The life of a method's translation.
#include "vm/escape/escape.h"
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/translate.h"
#include "vm/options/options.h"
#include "vm/runtime/binding.h"
#include "vm/runtime/exceptions.h"

static Value missing_native(Thread *t, const NativeArgs *args) {
    const Method *method = args->method;
    OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
    throw_new(t, CLASS_UnsatisfiedLinkError, "'%s'%s", spelling,
              method->owner->loader->is_privileged ? ": Tenure does not implement this native method" : "");
    return value_none();
}

// Not inlined, so that the large Error is off the C stack while the method runs.
__attribute__((noinline)) static Code *translate_bytecode(Thread *t, Method *method, IntrinsicFunction *intrinsic) {
    Error err;
    Body body;
    Code *code = NULL;
    if (body_decode(&body, method->owner->file, method->info, method->owner->id, &err)) {
        if (t->vm->options->flags.DoEscapeAnalysis && !method->is_hidden) escape_add_counters(&body);
        code = translate_body(t->vm, method, &body, intrinsic, &err);
        body_free(&body);
    }
    if (code) return code;
    OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
    throw_new(t, CLASS_VerifyError, "'%s' cannot run: %s", spelling, err.message);
    return NULL;
}

Code *method_translate(Thread *t, Method *method) {
    if (method->access & ACC_ABSTRACT) {
        OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
        throw_new(t, CLASS_AbstractMethodError, "'%s'", spelling);
        return NULL;
    }
    const Native binding = binding_find(t->vm, method);
    if (!method_is_native(method)) return method->code = translate_bytecode(t, method, binding.intrinsic);
    NativeFunction *function = binding.function ? binding.function : missing_native;
    return method->code = translate_native(t->vm, method, function, binding.intrinsic);
}

void code_free(Code *code) {
    while (code) {
        Code *next = code->next;
        for (ptrdiff_t i = 0; i < arrlen(code->tables); i++) free(code->tables[i]);
        arrfree(code->tables);
        arrfree(code->handlers);
        arrfree(code->scopes);
        arrfree(code->assumed_final);
        free(code->parameter_slots);
        free(code);
        code = next;
    }
}
