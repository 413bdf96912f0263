#include "vm/interpreter/interpreter.h"

#include "support/memory.h"
#include "vm/interpreter/operations.h"
#include "vm/interpreter/standard_layout.h"
#include "vm/options/options.h"

static Loop *choose_loop(const Vm *vm) {
    if (!layout_is_standard(&vm->layout)) return loop_general;
    return vm->tracker ? loop_tracked : loop_untracked;
}

void interpreter_create(Vm *vm) {
    Interpreter *interpreter = vm->interpreter = NEW(Interpreter);
    interpreter->loop = choose_loop(vm);
    interpreter->loop(NULL, NULL, NULL, &interpreter->handlers);
    interpreter->heat = (Heat){.calls = INT64_MAX, .turns = INT64_MAX};
    interpreter->entry[0].a = FRAME_SLOTS;
    interpreter->entry[CALL_CELLS].handler = interpreter->handlers[DO_return_to_c];
    interpreter->watch = (vm->options->flags.PlainTranslation ? WATCH_PLAIN : 0) |
                         (vm->probes.before_access ? WATCH_ACCESSES : 0) | (vm->probes.at_access ? WATCH_MEMORY : 0) |
                         (vm->probes.before_bytecode && !vm->probes.wants_bytecodes ? WATCH_BYTECODES : 0);
}

CodeWatch interpreter_watch(const Vm *vm, const Method *method) {
    const bool is_wanted = vm->probes.wants_bytecodes && vm->probes.wants_bytecodes(vm, method);
    return vm->interpreter->watch | (is_wanted ? WATCH_BYTECODES : 0);
}

void interpreter_free(Vm *vm) {
    for (ptrdiff_t i = 0; i < arrlen(vm->interpreter->retired); i++) code_free(vm->interpreter->retired[i]);
    arrfree(vm->interpreter->retired);
    free(vm->interpreter);
}

Value interpreter_run(Thread *t, Code *code, Value *args) { return t->vm->interpreter->loop(t, code, args, NULL); }
