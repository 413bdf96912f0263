#include "vm/boot/launch.h"

#include <string.h>

#include "support/containers.h"
#include "vm/boot/main_method.h"
#include "vm/heap/heap.h"
#include "vm/heap/store.h"
#include "vm/options/options.h"
#include "vm/runtime/calls.h"
#include "vm/runtime/exceptions.h"
#include "vm/runtime/handle.h"
#include "vm/runtime/initialize.h"
#include "vm/runtime/loading.h"
#include "vm/runtime/strings.h"
#include "vm/threads/java_thread.h"
#include "vm/tracking/tracking.h"

// Decodes a command-line argument with the platform's charset, as the class library sees it.
static Object *platform_string(Thread *t, const char *text) {
    HANDLE_SCOPE(t);
    Handle bytes = handle_new(t, byte_array_new(t, (const uint8_t *)text, (int32_t)strlen(text)));
    return handle_get(bytes) ? CALL_JDK(t, LauncherHelper_makePlatformString, pass_int(true), pass_ref(bytes)).ref
                             : NULL;
}

static Object *program_arguments(Thread *t) {
    HANDLE_SCOPE(t);
    char *const *texts = t->vm->options->program_arguments;
    Class *array_class = jdk_array_class(t, CLASS_String);
    Handle array = handle_new(t, array_class ? array_new(t, array_class, (int32_t)arrlen(texts)) : NULL);
    for (int32_t i = 0; i < arrlen(texts) && !thread_has_exception(t); i++) {
        Object *text = platform_string(t, texts[i]);
        if (text) array_store_ref(t, handle_get(array), i, text);
    }
    return handle_get(array);
}

// The launcher's helper checks that the class has a main method, and itself exits if not.
static Class *prepare_main_class(Thread *t, LaunchProgress *progress) {
    Vm *vm = t->vm;
    Handle name = handle_new(t, platform_string(t, vm->options->main));
    if (thread_has_exception(t)) return NULL;
    *progress = MAIN_CLASS_SOUGHT;
    Handle mirror = handle_new(t, CALL_JDK(t, LauncherHelper_checkAndLoadMain, pass_int(true),
                                           pass_int((int32_t)vm->options->launch_mode), pass_ref(name))
                                      .ref);
    if (thread_has_exception(t)) return NULL;
    Class *cls = mirror_class(vm, handle_get(mirror));
    *progress = MAIN_CLASS_FOUND;
    if (vm->options->query == QUERY_DRY_RUN) return NULL;
    if (vm->tracker) track_main_class(vm, cls);
    vm->phase = PHASE_PROGRAM;
    return class_initialize(t, cls) ? cls : NULL;
}

static void print_full_version(Thread *t, bool to_stderr) {
    const Vm *vm = t->vm;
    const Class *versions = jdk_class(t, CLASS_VersionProps);
    if (!versions) return;
    OWNED_TEXT name = string_to_utf8(vm, JDK_REF(vm, versions->mirror, VersionProps_launcher_name));
    OWNED_TEXT version = string_to_utf8(vm, JDK_REF(vm, versions->mirror, VersionProps_java_runtime_version));
    OWNED_TEXT text = text_format(to_stderr ? "%s full version \"%s\"" : "%s %s", name, version);
    Handle line = handle_new(t, string_new(t, text));
    if (thread_has_exception(t)) return;
    const Object *system = vm->jdk.classes[CLASS_System]->mirror;
    Handle stream = handle_new(t, to_stderr ? JDK_REF(vm, system, System_err) : JDK_REF(vm, system, System_out));
    CALL_JDK(t, PrintStream_println, pass_ref(stream), pass_ref(line));
}

static void describe_module(Thread *t) {
    Handle name = handle_new(t, platform_string(t, t->vm->options->described_module));
    if (!thread_has_exception(t)) CALL_JDK(t, LauncherHelper_describeModule, pass_ref(name));
}

static void answer_query(Thread *t) {
    switch (t->vm->options->query) {
    case QUERY_FULL_VERSION_TO_STDERR: print_full_version(t, true); break;
    case QUERY_FULL_VERSION_TO_STDOUT: print_full_version(t, false); break;
    case QUERY_LIST_MODULES: CALL_JDK(t, LauncherHelper_listModules); break;
    case QUERY_DESCRIBE_MODULE: describe_module(t); break;
    default: break;
    }
}

static void run_main(Thread *t, LaunchProgress *progress) {
    HANDLE_SCOPE(t);
    const Options *options = t->vm->options;
    if (options->version != VERSION_NONE) {
        CALL_JDK(t, VersionProps_print, pass_int(options->version == VERSION_TO_STDERR));
    }
    if (!thread_has_exception(t)) answer_query(t);
    if (options->launch_mode == LAUNCH_NOTHING || thread_has_exception(t)) return;
    Handle arguments = handle_new(t, program_arguments(t));
    Class *cls = thread_has_exception(t) ? NULL : prepare_main_class(t, progress);
    if (cls) main_method_call(t, cls, arguments);
}

int launch_program(Thread *t, LaunchProgress *progress) {
    run_main(t, progress);
    const int status = thread_has_exception(t);
    if (t->vm->tracker) track_moment(t->vm, CENSUS_END_OF_MAIN);
    java_thread_finish_main(t);
    if (t->vm->tracker) track_moment(t->vm, CENSUS_SHUTDOWN);
    t->vm->phase = PHASE_SHUTDOWN;
    CALL_JDK(t, Shutdown_shutdown);
    exception_take(t);
    return status;
}
