#include "vm/boot/lifecycle.h"

#include "vm/boot/class_library.h"
#include "vm/boot/launch.h"
#include "vm/boot/upcalls.h"
#include "vm/compiler/compiler.h"
#include "vm/debugger/engine/hooks.h"
#include "vm/exploring/exploring.h"
#include "vm/inspect/inspect.h"
#include "vm/instrument/agents.h"
#include "vm/interpreter/interpreter.h"
#include "vm/options/options.h"
#include "vm/probes/probes.h"
#include "vm/races/races.h"
#include "vm/threads/java_thread.h"

#include <stdio.h>

typedef struct {
    Vm vm; // first, so that the main thread can find the rest
    const RunSetup *setup;
    LaunchProgress progress;
} Boot;

static Vm *running;

Vm *vm_running(void) { return running; }

static void run_main_thread(Thread *t) {
    Boot *boot = (Boot *)t->vm;
    boot_class_library(t, boot->setup->natives);
    if (t->vm->debugger) debugger_at_launch(t);
    vm_exit(t, launch_program(t, &boot->progress));
}

static void create_parts(Vm *vm, const RunSetup *setup) {
    scheduler_create(vm, &scheduler_upcalls);
    java_threads_create(vm);
    runtime_create(vm, &runtime_upcalls, setup->natives);
    if (setup->depth != TRACK_NOTHING) tracker_create(vm, &tracker_upcalls, setup->recorder, setup->depth);
    exploring_create(vm);
    races_create(vm);
    inspect_create(vm);
    debugger_create(vm);
    interpreter_create(vm);
    foreign_create(vm, &foreign_upcalls);
    compiler_create(vm);
    setup->natives->create(vm);
}

static void free_parts(Vm *vm, const RunSetup *setup) {
    setup->natives->destroy(vm);
    foreign_free(vm);
    inspect_free(vm);
    agents_free(vm);
    exploring_free(vm);
    probes_free(vm);
    scheduler_free(vm);
    races_free(vm);
    java_threads_free(vm);
    if (vm->tracker) tracker_free(vm);
    compiler_free(vm);
    interpreter_free(vm);
    runtime_free(vm);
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

int vm_run(const RunSetup *setup, RunOutcome *outcome) {
    Boot boot = {.vm = {.options = setup->options,
                        .release = setup->options->release,
                        .host = setup->host,
                        .recorder = setup->recorder},
                 .setup = setup};
    Vm *vm = &boot.vm;
    Error err;
    *outcome = (RunOutcome){0};
    if (!heap_create(vm, &heap_upcalls, &err)) {
        fprintf(stderr, "tenure: %s\n", err.message);
        return 1;
    }
    create_parts(vm, setup);
    running = vm;
    if (vm->debugger) debugger_at_boot(vm);
    const int status = scheduler_run(vm, run_main_thread);
    running = NULL;
    exploring_finish(vm, status);
    *outcome = (RunOutcome){boot.progress == MAIN_CLASS_FOUND, vm->release_wanted};
    if (status == 1 && !vm->release_wanted && boot.progress == MAIN_CLASS_SOUGHT)
        print_launch_remedy(setup->options->launch_mode);
    free_parts(vm, setup);
    return status;
}
