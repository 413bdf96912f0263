// The life of a method's translation.
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/migration.h"
#include "vm/interpreter/optimized.h"
#include "vm/interpreter/translate.h"
#include "vm/optimizer/optimizer.h"
#include "vm/options/options.h"
#include "vm/runtime/binding.h"
#include "vm/runtime/exceptions.h"

static Value unbound_native(Thread *t, const NativeArgs *args) {
    Value result;
    if (binding_call_unbound(t, args, &result)) return result;
    const Method *method = args->method;
    OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
    throw_new(t, CLASS_UnsatisfiedLinkError, "'%s'%s", spelling,
              method->owner->loader->is_privileged ? ": Tenure does not implement this native method" : "");
    return value_none();
}

Code *translate_method(Vm *vm, Method *method, CodeWatch watch, Error *err) {
    const Native binding = binding_find(vm, method);
    if (method_is_native(method))
        return translate_native(vm, method, watch, binding.function ? binding.function : unbound_native,
                                binding.intrinsic);
    Body body;
    if (!body_decode(&body, method_file(method), method->info, method->owner->id, err)) return NULL;
    if (vm->options->flags.DoEscapeAnalysis && !method->is_hidden) optimizer_add_counters(&body);
    Code *code = translate_body(vm, method, watch, &body, binding.intrinsic, err);
    body_free(&body);
    return code;
}

Code *method_translate(Thread *t, Method *method) {
    if (method->access & ACC_ABSTRACT) {
        OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
        throw_new(t, CLASS_AbstractMethodError, "'%s'", spelling);
        return NULL;
    }
    Error err;
    method->code = translate_method(t->vm, method, interpreter_watch(t->vm, method), &err);
    if (method->code) return method->code;
    OWNED_TEXT spelling = method_spelling(method->owner, method->name, method->descriptor);
    throw_new(t, CLASS_VerifyError, "'%s' cannot run: %s", spelling, err.message);
    return NULL;
}

void code_free(Code *code) {
    while (code) {
        Code *next = optimized_next(code);
        for (ptrdiff_t i = 0; i < arrlen(code->tables); i++) free(code->tables[i]);
        arrfree(code->tables);
        arrfree(code->handlers);
        arrfree(code->scopes);
        if (code->optimization) arrfree(code->optimization->assumed_final);
        free(code->optimization);
        migration_free(code->migration);
        free(code->tracking);
        free(code->parameter_slots);
        free(code);
        code = next;
    }
}
