#include "vm/interpreter/interpreter.h"

#include "support/memory.h"
#include "vm/interpreter/operations.h"
#include "vm/interpreter/standard_layout.h"
#include "vm/options/options.h"
#include "vm/threads/scheduler.h"

static Loop *choose_loop(const Vm *vm) {
    if (!layout_is_standard(&vm->layout)) return loop_general;
    return vm->tracker ? loop_tracked : loop_untracked;
}

void interpreter_create(Vm *vm) {
    Interpreter *interpreter = vm->interpreter = NEW(Interpreter);
    interpreter->loop = choose_loop(vm);
    interpreter->loop(NULL, NULL, NULL, &interpreter->handlers);
    interpreter->entry[0].a = FRAME_SLOTS;
    interpreter->entry[CALL_CELLS].handler = interpreter->handlers[DO_return_to_c];
    interpreter->probes_accesses = scheduler_preempts_accesses(vm);
    interpreter->probes_bytecodes = vm->options->stop.kind != STOP_NEVER;
    interpreter->plain =
        vm->options->flags.PlainTranslation || interpreter->probes_accesses || interpreter->probes_bytecodes;
}

void interpreter_free(Vm *vm) { free(vm->interpreter); }

Value interpreter_run(Thread *t, Code *code, Value *args) { return t->vm->interpreter->loop(t, code, args, NULL); }
