// The runtime as a whole: classes, loaders, calls and exceptions.
#pragma once

#include "vm/runtime/binding.h"
#include "vm/runtime/define.h"

typedef struct {
    // How to run a method. `translate` sets Method.code, or returns NULL with an exception pending. `run` takes the
    // arguments from above the entry frame on top of the stack, or with no code does what call_resume says. Both may
    // collect.
    Code *(*translate)(Thread *t, Method *method);
    Value (*run)(Thread *t, Code *code, Value *args);
    void (*free_code)(Vm *vm, Code *code);             // takes NULL
    void (*at_first_override)(Vm *vm, Method *method); // never collects

    // As in vm/threads/monitor.h.
    void (*enter_monitor)(Thread *t, Object *object);
    bool (*exit_monitor)(Thread *t, Object *object);
    int32_t (*identity_hash)(Thread *t, Object *object);

    // As in vm/instrument/transform.h. Called only once there is an agent.
    Transformed (*transform)(Thread *t, const ClassDefinition *definition);
} RuntimeUpcalls;

// Sets vm->runtime, the symbols, the table of classes and the boot loader. The caller keeps both tables.
void runtime_create(Vm *vm, const RuntimeUpcalls *upcalls, const NativeLibrary *natives);
// Frees every class and loader too.
void runtime_free(Vm *vm);

// Prints, as `java` does, that start-up failed with this error, and exits with status 1. `message` may be NULL.
_Noreturn void runtime_fail_to_start(Thread *t, const char *error_class, const char *message);
