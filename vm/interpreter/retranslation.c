#include "vm/interpreter/retranslation.h"

#include "support/containers.h"
#include "vm/interpreter/interpreter.h"
#include "vm/interpreter/migration.h"
#include "vm/interpreter/optimized.h"
#include "vm/interpreter/translate.h"
#include "vm/model/invariants.h"
#include "vm/runtime/editions.h"
#include "vm/tracking/tracking.h"

typedef struct {
    const Code *key;
} CodeSet;

static void list_with_optimized(Code ***list, Code *code) {
    for (; code; code = optimized_next(code)) arrput(*list, code);
}

// A growable array of every translation that may still run.
static Code **all_code(const Vm *vm) {
    Code **list = NULL, **retired = vm->interpreter->retired;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        for (uint32_t i = 0; cls && i < cls->method_count; i++) list_with_optimized(&list, cls->methods[i].code);
    }
    for (ptrdiff_t i = 0; i < arrlen(retired); i++) list_with_optimized(&list, retired[i]);
    return list;
}

// Calls keep their callee's Code, so that they need not ask for it. That makes this the slow side. A callee is only
// compared: that of a dispatched call may have been unloaded.
static void redirect_calls(Vm *vm, CodeSet *replaced) {
    Code **callers = all_code(vm);
    for (ptrdiff_t c = 0; c < arrlen(callers); c++) {
        Code *caller = callers[c];
        for (uint32_t i = 1; i < caller->cell_count; i++) {
            if (!operation_is_call(caller->points[i].operation)) continue;
            Code **callee = &caller->cells[i + 1].code;
            if (hmlen(replaced) == 1 ? *callee != replaced->key : hmgeti(replaced, *callee) < 0) continue;
            *callee = (*callee)->method->code;
        }
    }
    arrfree(callers);
}

static CodeSet *running_code(const Vm *vm) {
    CodeSet *running = NULL;
    for (size_t i = 0; i < thread_count(vm); i++) {
        for (const Frame *frame = thread_at(vm, i)->stack.frame; frame; frame = frame->caller)
            hmputs(running, (CodeSet){frame->code});
    }
    return running;
}

static void free_unused(Vm *vm) {
    Interpreter *interpreter = vm->interpreter;
    CodeSet *running = running_code(vm);
    for (ptrdiff_t i = arrlen(interpreter->retired); i-- > 0;) {
        const Code *used = interpreter->retired[i];
        while (used && hmgeti(running, used) < 0) used = optimized_next(used);
        if (used) continue;
        code_free(interpreter->retired[i]);
        arrdelswap(interpreter->retired, i);
    }
    hmfree(running);
}

static void tell_compiler(Vm *vm, Code *old) {
    if (vm->interpreter->compiler) vm->interpreter->compiler->code_replaced(vm, old);
}

static bool replace(Vm *vm, Method *method, CodeWatch watch, CodeSet **replaced) {
    Code *old = method->code;
    if (!old || old->optimization) return false;
    tell_compiler(vm, old);
    Error err;
    method->code = translate_method(vm, method, watch, &err);
    ASSERT(method->code, "translating %s.%s again: %s", method->owner->name->text, method->name->text, err.message);
    arrput(vm->interpreter->retired, old);
    hmputs(*replaced, (CodeSet){old});
    return true;
}

// Frees `replaced`.
static void retire(Vm *vm, CodeSet *replaced) {
    if (!replaced) return;
    redirect_calls(vm, replaced);
    free_unused(vm);
    Code **retired = vm->interpreter->retired;
    for (ptrdiff_t i = 0; i < arrlen(retired); i++)
        if (hmgeti(replaced, retired[i]) >= 0) migration_begin(vm, retired[i], retired[i]->method->code->watch);
    hmfree(replaced);
}

bool method_retranslate(Vm *vm, Method *method, CodeWatch watch) {
    STILL_REGION(vm);
    CodeSet *replaced = NULL;
    const bool is_replaced = replace(vm, method, watch | interpreter_watch(vm, method), &replaced);
    retire(vm, replaced);
    return is_replaced;
}

void methods_rewatch(Vm *vm) {
    STILL_REGION(vm);
    CodeSet *replaced = NULL;
    for (uint32_t id = 1; id < vm->class_count; id++) {
        const Class *cls = vm->classes[id];
        for (uint32_t i = 0; cls && i < cls->method_count; i++) {
            Method *method = &cls->methods[i];
            if (!method->code) continue;
            const CodeWatch watch = interpreter_watch(vm, method);
            if (method->code->watch != watch) replace(vm, method, watch, &replaced);
        }
    }
    retire(vm, replaced);
}

void redefinition_allow(Vm *vm) {
    if (vm->may_redefine) return;
    vm->may_redefine = true;
    Code **all = all_code(vm);
    for (ptrdiff_t c = 0; c < arrlen(all); c++) {
        for (uint32_t i = 1; all[c]->optimization && i < all[c]->cell_count; i++) {
            if (all[c]->points[i].operation == DO_take_over) optimized_install(vm, all[c], &all[c]->cells[i]);
        }
    }
    arrfree(all);
}

// The call finds its callee anew when it next runs, which Java cannot tell.
static void unlink_call(const Vm *vm, Code *caller, Cell *call) {
    const Operation operation = cell_operation(caller, call);
    call[1].code = NULL;
    call[1].cached_class_id = 0;
    if (operation != DO_call_virtual && operation != DO_call_interface) cell_set_operation(vm, caller, call, DO_link);
}

// A callee is only compared: that of a dispatched call may have been unloaded.
static void unlink_calls(const Vm *vm, CodeSet *callees) {
    Code **callers = all_code(vm);
    for (ptrdiff_t c = 0; c < arrlen(callers); c++) {
        Code *caller = callers[c];
        for (uint32_t i = 1; i < caller->cell_count; i++) {
            if (operation_is_call(caller->points[i].operation) && hmgeti(callees, caller->cells[i + 1].code) >= 0)
                unlink_call(vm, caller, &caller->cells[i]);
        }
    }
    arrfree(callers);
}

static void make_obsolete(Code *code, const Edition *old) {
    Method *obsolete = &old->methods[code->method->index];
    for (; code; code = optimized_next(code)) code->method = obsolete;
}

static void redefine(Vm *vm, Redefinition redefinition, CodeSet **replaced) {
    Class *cls = redefinition.cls;
    Interpreter *interpreter = vm->interpreter;
    const Edition *old = class_edition(cls);
    edition_replace(cls, redefinition.file);
    class_edition(cls)->base = redefinition.base;
    for (ptrdiff_t i = 0; i < arrlen(interpreter->retired); i++) {
        const Method *method = interpreter->retired[i]->method;
        if (method->owner == cls && method == method_current(method)) make_obsolete(interpreter->retired[i], old);
    }
    for (Method *method = cls->methods; method < cls->methods + cls->method_count; method++) {
        if (!method->code) continue;
        tell_compiler(vm, method->code);
        make_obsolete(method->code, old);
        arrput(interpreter->retired, method->code);
        hmputs(*replaced, (CodeSet){method->code});
        method->code = NULL;
    }
    if (vm->tracker) track_redefinition(vm, old);
}

void classes_redefine(Vm *vm, const Redefinition *redefinitions, size_t count) {
    STILL_REGION(vm);
    ASSERT(vm->may_redefine, "no agent has been allowed to redefine classes");
    free_unused(vm); // what is left belongs to classes that are still loaded
    CodeSet *replaced = NULL;
    for (size_t i = 0; i < count; i++) redefine(vm, redefinitions[i], &replaced);
    if (replaced) unlink_calls(vm, replaced);
    hmfree(replaced);
}

void retranslate_for_testing(Thread *t) {
    enum { DEPTH = 2 };
    StackWalk walk = stack_walk(t);
    for (int32_t depth = 0; walk.method && depth < DEPTH; depth++, stack_walk_next(&walk)) {
        if (walk.method->code) method_retranslate(t->vm, walk.method, walk.method->code->watch ^ WATCH_PLAIN);
    }
}
