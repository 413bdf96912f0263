#include "vm/runtime/runtime.h"

#include "support/containers.h"
#include "vm/model/frame.h"
#include "vm/runtime/class_table.h"
#include "vm/runtime/define.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/loaders.h"
#include "vm/runtime/state.h"
#include "vm/scheduler/scheduler.h"

#include <stdio.h>

void runtime_create(Vm *vm, const RuntimeUpcalls *upcalls, const NativeLibrary *natives) {
    vm->symbols = symbol_table_new();
    vm->runtime = NEW(Runtime);
    vm->runtime->upcalls = upcalls;
    vm->classes = memory_reserve(CLASS_LIMIT * sizeof(Class *), "the table of classes");
    vm->class_count = 1;
    jdk_lookup_create(vm);
    binding_create(vm, natives);
    loaders_create(vm);
}

static void free_runtime(Runtime *runtime) {
    for (ptrdiff_t i = 0; i < hmlen(runtime->bindings); i++) arrfree(runtime->bindings[i].value);
    for (ptrdiff_t i = 0; i < shlen(runtime->appended_classes); i++) free(runtime->appended_classes[i].value.data);
    shfree(runtime->appended_classes);
    string_list_free(&runtime->appended_paths);
    string_list_free(&runtime->native_prefixes);
    arrfree(runtime->pending_loads);
    hmfree(runtime->constraints);
    hmfree(runtime->jdk_classes);
    hmfree(runtime->bindings);
    free(runtime);
}

static void free_classes(Vm *vm) {
    for (uint32_t id = 1; id < vm->class_count; id++) {
        if (vm->classes[id]) class_free(vm, vm->classes[id]);
    }
    for (ptrdiff_t i = 0; i < arrlen(vm->loaders); i++) {
        if (vm->loaders[i]) loader_free(vm, vm->loaders[i]);
    }
    arrfree(vm->loaders);
    arrfree(vm->modules);
    memory_unreserve(vm->classes, CLASS_LIMIT * sizeof(Class *));
}

void runtime_free(Vm *vm) {
    free_classes(vm);
    free_runtime(vm->runtime);
    free(vm->jdk.names);
    for (ptrdiff_t i = 0; i < arrlen(vm->roots); i++) free(vm->roots[i]);
    arrfree(vm->roots);
    symbol_table_free(vm->symbols);
}

void runtime_fail_to_start(Thread *t, const char *error_class, const char *message) {
    OWNED_TEXT name = name_with_dots(error_class);
    fprintf(stderr, "tenure: the VM could not start: %s%s%s\n", name, message ? ": " : "", message ? message : "");
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk)) {
        fprintf(stderr, "\tat %s.%s\n", walk.method->owner->name->text, walk.method->name->text);
    }
    scheduler_stop(t, 1);
}
