#include "vm/classfile/bytecode.h"
#include "vm/debugger/engine/debugger.h"
#include "vm/interpreter/retranslation.h"
#include "vm/model/clock.h"

static bool is_for_bytecodes(const Request *request) {
    return request->trigger <= ON_LINE && request->trigger != ON_STEP;
}

// To tell an entry from a loop that turns at the first bytecode, the branch and what follows it must be seen too.
static void mark_loops_to_start(const MethodInfo *info, bool *marks) {
    Bytecode bytecode;
    for (uint32_t bci = 0; bci < info->code_length && bytecode_read(info, bci, &bytecode); bci += bytecode.length) {
        if (opcode_info[bytecode.opcode].format == OPERANDS_BRANCH && bytecode.operand == 0)
            marks[bci] = marks[bci + bytecode.length] = true;
    }
}

// NULL if there are none. The caller frees them.
static bool *find_marks(const Debugger *d, const Method *method) {
    const MethodInfo *info = method->info;
    bool *marks = NULL;
    for (const Request *request = d->requests; d->is_alert && request < arrend(d->requests); request++) {
        if (!is_for_bytecodes(request) || !request_admits(request, d->vm, method)) continue;
        Bytecode bytecode;
        for (uint32_t bci = 0; bci < info->code_length && bytecode_read(info, bci, &bytecode); bci += bytecode.length) {
            if (!request_concerns(request, method, bci)) continue;
            if (!marks) marks = NEW_ARRAY(bool, info->code_length + 1);
            marks[bci] = true;
        }
    }
    if (marks && marks[0]) mark_loops_to_start(info, marks);
    return marks;
}

static void forget_marks(Watching *w) {
    for (ptrdiff_t i = 0; i < hmlen(w->marks); i++) free(w->marks[i].value);
    hmfree(w->marks);
    w->latest.key = NULL;
}

// Code that counts its warmth for escape analysis cannot be translated again, so it is watched from the start.
bool watching_wants(const Vm *vm, const Method *method) {
    Debugger *d = vm->debugger;
    Watching *w = &d->watching;
    if (method_is_native(method) || d->errand.kind == ERRAND_CALL) return false;
    if (!method->code && hmgeti(w->first_calls, method_id(method)) < 0) {
        hmput(w->first_calls, method_id(method), clock_ticks(vm));
        if (hmgeti(w->marks, method->info) >= 0) forget_marks(w); // those of an unloaded class
    }
    if (vm->options->flags.DoEscapeAnalysis || hmgeti(w->near, method) >= 0) return true;
    bool *marks = find_marks(d, method);
    const bool has_marks = marks != NULL;
    free(marks);
    return has_marks;
}

bool watching_marks(Debugger *d, const Thread *t) {
    Watching *w = &d->watching;
    const Point *point = frame_point(t->stack.frame);
    const Method *method = point->scope ? stack_walk(t).method : t->stack.frame->code->method;
    if (w->latest.key != method->info) {
        if (hmgeti(w->marks, method->info) < 0) hmputs(w->marks, ((MethodMarks){method->info, find_marks(d, method)}));
        w->latest = hmgets(w->marks, method->info);
    }
    return w->latest.value && w->latest.value[point->bci];
}

bool watching_admits_step(Debugger *d, const Request *request, const Method *method) {
    Watching *w = &d->watching;
    const Admission key = {request, method};
    const ptrdiff_t known = hmgeti(w->admissions, key);
    if (known >= 0) return w->admissions[known].value;
    const bool is_admitted = request_admits(request, d->vm, method);
    hmput(w->admissions, key, is_admitted);
    return is_admitted;
}

void watching_reset(Debugger *d) {
    Watching *w = &d->watching;
    w->is_stale |= hmlen(w->near) > 0;
    hmfree(w->near);
    hmfree(w->admissions);
}

void watching_add_method(Debugger *d, const Method *method) {
    Watching *w = &d->watching;
    if (hmgeti(w->near, method) >= 0) return;
    hmputs(w->near, (typeof(*w->near)){method});
    w->is_stale |= method->code && !watch_includes(method->code->watch, WATCH_BYTECODES);
}

void watching_add_stack(Debugger *d, const Thread *t) {
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk)) watching_add_method(d, walk.method);
}

void watching_apply(Debugger *d) {
    Watching *w = &d->watching;
    if (!w->is_stale) return;
    w->is_stale = false;
    forget_marks(w);
    methods_rewatch(d->vm);
}
