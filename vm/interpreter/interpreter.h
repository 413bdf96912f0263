// The interpreter. A method is translated at its first call, and each instruction is linked when it first runs.
#pragma once

#include "vm/model/code.h"
#include "vm/model/vm.h"

// Sets vm->interpreter, once vm->layout, vm->tracker and vm->probes are there.
void interpreter_create(Vm *vm);
void interpreter_free(Vm *vm);

// Translates a method of a linked class. Returns NULL with an exception pending if it has no code that can run, and
// may collect only then.
Code *method_translate(Thread *t, Method *method);

static inline Code *method_code(Thread *t, Method *method) {
    return method->code ? method->code : method_translate(t, method);
}

// Frees a translation, and those that it owns. Takes NULL.
void code_free(Code *code);

// Runs a call whose arguments lie at `args`, above the entry frame on top of the stack. Use vm/runtime/calls.h.
Value interpreter_run(Thread *t, Code *code, Value *args);

// The least level at which a method is translated.
CodeWatch interpreter_watch(const Vm *vm, const Method *method);
