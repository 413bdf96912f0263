// The compiler. Its code spends the interpreter's ticks, keeps the same objects alive and overflows the stack at the
// same depth, so Java cannot tell whether it ran. Nothing here collects or switches threads. docs/compiler.md has the
// design.
#pragma once

#include "vm/model/code.h"
#include "vm/model/vm.h"

// Sets vm->compiler, after interpreter_create. It stays NULL under -Xint, if all code is watched, or if the host cannot
// run compiled code.
void compiler_create(Vm *vm);
// Before any class is freed.
void compiler_free(Vm *vm);

// The method has other code than before, or its first overrider. Frames that relied on the old state go on in the
// interpreter.
void compiler_forget_method(Vm *vm, Method *method);
// The code is about to be freed. No frame runs it.
void compiler_forget_code(Vm *vm, Code *code);
