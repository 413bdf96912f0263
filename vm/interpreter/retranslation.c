#include "vm/interpreter/retranslation.h"

#include "support/containers.h"
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/optimized.h"
#include "vm/interpreter/translate.h"
#include "vm/model/invariants.h"

static void redirect_calls_in(Code *caller, const Code *old, Code *replacement) {
    for (; caller; caller = optimized_next(caller)) {
        for (uint32_t i = 1; i < caller->cell_count; i++) {
            if (operation_is_call(caller->points[i].operation) && caller->cells[i + 1].code == old)
                caller->cells[i + 1].code = replacement;
        }
    }
}

// Calls keep their callee's Code, so that they need not ask for it. That makes this the slow side.
static void redirect_calls(Vm *vm, const Code *old, Code *replacement) {
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        for (uint32_t i = 0; cls && i < cls->method_count; i++)
            redirect_calls_in(cls->methods[i].code, old, replacement);
    }
    Code **retired = vm->interpreter->retired;
    for (ptrdiff_t i = 0; i < arrlen(retired); i++) redirect_calls_in(retired[i], old, replacement);
}

static bool is_running(const Vm *vm, const Code *code) {
    for (size_t i = 0; i < thread_count(vm); i++) {
        for (const Frame *frame = thread_at(vm, i)->stack.frame; frame; frame = frame->caller) {
            if (frame->code == code) return true;
        }
    }
    return false;
}

static void free_unused(Vm *vm) {
    Interpreter *interpreter = vm->interpreter;
    for (ptrdiff_t i = arrlen(interpreter->retired); i-- > 0;) {
        if (is_running(vm, interpreter->retired[i])) continue;
        code_free(interpreter->retired[i]);
        arrdelswap(interpreter->retired, i);
    }
}

bool method_retranslate(Vm *vm, Method *method, CodeWatch watch) {
    STILL_REGION(vm);
    Code *old = method->code;
    if (!old || old->optimization) return false;
    Error err;
    Code *replacement = translate_method(vm, method, watch | interpreter_watch(vm, method), &err);
    ASSERT(replacement, "translating %s.%s again: %s", method->owner->name->text, method->name->text, err.message);
    method->code = replacement;
    arrput(vm->interpreter->retired, old);
    free_unused(vm);
    redirect_calls(vm, old, replacement);
    return true;
}

void retranslate_for_testing(Thread *t) {
    enum { DEPTH = 2 };
    StackWalk walk = stack_walk(t);
    for (int32_t depth = 0; walk.method && depth < DEPTH; depth++, stack_walk_next(&walk)) {
        if (walk.method->code) method_retranslate(t->vm, walk.method, walk.method->code->watch ^ WATCH_PLAIN);
    }
}
