#include "vm/runtime/lifecycle.h"
#include "vm/escape/escape.h"

#include <stdio.h>
#include <string.h>

#include "support/containers.h"
#include "vm/heap/heap.h"
#include "vm/host/host.h"
#include "vm/inspect/inspect.h"
#include "vm/interpreter/interpreter.h"
#include "vm/options/options.h"
#include "vm/runtime/boot.h"
#include "vm/runtime/class_table.h"
#include "vm/runtime/define.h"
#include "vm/runtime/jdk_lookup.h"
#include "vm/runtime/launch.h"
#include "vm/runtime/loaders.h"
#include "vm/runtime/state.h"
#include "vm/threads/scheduler.h"

static const Vm *running;

const Vm *vm_running(void) { return running; }

void vm_exit(Thread *t, int status) {
    if (t->vm->inspector) status = inspect_at_exit(t);
    heap_at_exit(t);
    if (t->vm->tracker) tracker_finish(t);
    escape_judge_all(t->vm); // last, since the recorder's thread has the totals to write meanwhile
    scheduler_stop(t, status);
}

void vm_fail_to_start(Thread *t, const char *error_class, const char *message) {
    OWNED_TEXT name = name_with_dots(error_class);
    fprintf(stderr, "tenure: the VM could not start: %s%s%s\n", name, message ? ": " : "", message ? message : "");
    for (StackWalk walk = stack_walk(t); walk.method; stack_walk_next(&walk)) {
        fprintf(stderr, "\tat %s.%s\n", walk.method->owner->name->text, walk.method->name->text);
    }
    scheduler_stop(t, 1);
}

static void run_main_thread(Thread *t) {
    boot_class_library(t);
    vm_exit(t, launch_program(t));
}

static void free_runtime(Runtime *runtime) {
    for (ptrdiff_t i = 0; i < arrlen(runtime->roots); i++) free(runtime->roots[i]);
    for (ptrdiff_t i = 0; i < hmlen(runtime->bindings); i++) arrfree(runtime->bindings[i].value);
    arrfree(runtime->roots);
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

static void create_parts(Vm *vm, Recorder *recorder, const NativeLibrary *natives) {
    vm->symbols = symbol_table_new();
    vm->runtime = NEW(Runtime);
    vm->classes = memory_reserve(CLASS_LIMIT * sizeof(Class *), "the table of classes");
    vm->class_count = 1;
    jdk_lookup_create(vm);
    binding_create(vm, natives);
    loaders_create(vm);
    scheduler_create(vm);
    if (recorder) tracker_create(vm, recorder);
    inspect_create(vm);
    interpreter_create(vm);
    natives->create(vm);
}

static void free_parts(Vm *vm) {
    vm->runtime->natives->destroy(vm);
    inspect_free(vm);
    scheduler_free(vm);
    if (vm->tracker) tracker_free(vm);
    free_classes(vm);
    interpreter_free(vm);
    free_runtime(vm->runtime);
    symbol_table_free(vm->symbols);
    heap_free(vm);
}

// The JDK's launcher has named the cause, but it never says what to do.
static void print_launch_remedy(LaunchMode mode) {
    static const char *const remedies[] = {
        [LAUNCH_CLASS] = "name a class that has a main method, with its package, and give its folder or jar with -cp",
        [LAUNCH_JAR] = "-jar needs a jar whose manifest names its Main-Class; run any other with -cp JAR CLASS",
        [LAUNCH_MODULE] = "name a class that has a main method, as in -m MODULE/CLASS",
    };
    fprintf(stderr, "tenure: %s\n", remedies[mode]);
}

int vm_run(const Options *options, Host *host, Recorder *recorder, const NativeLibrary *natives, bool *started) {
    Vm vm = {.options = options, .host = host};
    Error err;
    *started = false;
    if (!heap_create(&vm, &err)) {
        fprintf(stderr, "tenure: %s\n", err.message);
        return 1;
    }
    create_parts(&vm, recorder, natives);
    running = &vm;
    const int status = scheduler_run(&vm, run_main_thread);
    running = NULL;
    *started = vm.runtime->main_class_found;
    if (status == 1 && vm.runtime->main_class_sought && !*started) print_launch_remedy(options->launch_mode);
    free_parts(&vm);
    return status;
}
