// Loading and unloading libraries.
#include "recorder/recorder.h"
#include "support/text.h"
#include "vm/foreign/state.h"
#include "vm/host/native_memory.h"
#include "vm/options/options.h"

#include <inttypes.h>

enum { JNI_VERSION_1_1 = 0x10001 };

// A call with up to two words, whose second a function with fewer ignores.
typedef struct {
    uint64_t function, first, second;
    bool takes_env; // in place of the first
    bool is_brief;
    Loader *loader;
} SmallCall;

static uint64_t call_c(Thread *t, SmallCall call) {
    HANDLE_SCOPE(t);
    Host *host = t->vm->host;
    CFrame frame;
    if (!c_frame_begin(&frame, t, call.loader)) return 0;
    const uint64_t arguments[] = {call.takes_env ? host_c_env(host, frame.thread->c_thread) : call.first, call.second};
    const uint64_t result =
        c_frame_call(&frame, (CCall){call.function, host_c_signature(host, "www"), arguments, call.is_brief});
    c_frame_end(&frame);
    return result;
}

// The JDK's libraries load without waiting for anything, so a program that only makes a Color keeps its schedule.
static bool is_of_jdk(const Vm *vm, const char *path) {
    const char *rest = text_after(path, vm->options->jdk_home);
    return rest && text_after(rest, "/lib/");
}

bool foreign_start(Thread *t) {
    Vm *vm = t->vm;
    const int32_t status = vm->foreign->has_started ? 0 : host_c_start(vm->host, vm->release->jni_version);
    if (status < 0)
        return throw_new(t, CLASS_UnsatisfiedLinkError, "Tenure cannot show its native memory to a library: %s",
                         host_error_text(status));
    vm->foreign->has_started = true;
    return true;
}

static void note_in_trace(Vm *vm, const char *path) {
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char **names = &vm->foreign->library_names;
    if (*names && strstr(*names, name)) return;
    text_replace(names, *names ? text_format("%s, %s", *names, name) : text_copy(name));
    if (vm->recorder) recorder_set_meta(vm->recorder, "native_libraries", *names);
}

static void throw_open_failure(Thread *t, const char *path) {
    const uint64_t text = call_c(t, (SmallCall){host_c_library_function(C_OPEN_FAILURE), .is_brief = true});
    if (thread_has_exception(t)) return;
    OWNED_TEXT reason = host_c_text(t->vm->host, text);
    throw_new(t, CLASS_UnsatisfiedLinkError, "%s: %s", path, reason ? reason : "cannot be loaded");
}

uint64_t foreign_open_library(Thread *t, const char *path, bool is_required) {
    Vm *vm = t->vm;
    if (!foreign_start(t)) return 0;
    const uint64_t library = call_c(t, (SmallCall){host_c_library_function(C_OPEN_LIBRARY), (uintptr_t)path,
                                                   (uintptr_t)vm->options->jdk_home, .is_brief = is_of_jdk(vm, path)});
    if (thread_has_exception(t)) return 0;
    if (library) note_in_trace(vm, path);
    if (!library && is_required) throw_open_failure(t, path);
    return library;
}

void foreign_close_library(Thread *t, uint64_t library) {
    if (t->vm->foreign->has_started) call_c(t, (SmallCall){host_c_library_function(C_CLOSE_LIBRARY), .first = library});
}

bool foreign_free_memory(Thread *t, uint64_t address) {
    if (!t->vm->foreign->has_started || address - NATIVE_ARENA_BASE < host_native_memory(t->vm->host)->arena_size)
        return false;
    call_c(t, (SmallCall){host_c_library_function(C_FREE), .first = address});
    return true;
}

uint64_t foreign_find_symbol(Vm *vm, uint64_t library, const char *name) {
    return vm->foreign->has_started ? host_c_symbol(vm->host, library, name) : 0;
}

// A library that is linked against libjava expects System's start-up to have told that the encoding of file names.
static void set_encoding(Thread *t, uint64_t library) {
    Foreign *foreign = t->vm->foreign;
    const uint64_t function = foreign->has_encoding ? 0 : foreign_find_symbol(t->vm, library, "InitializeEncoding");
    if (!function) return;
    call_c(t, (SmallCall){function, .second = (uintptr_t) "UTF-8", .takes_env = true, .is_brief = true,
                          .loader = t->vm->boot_loader});
    foreign->has_encoding = !thread_has_exception(t);
}

static int32_t run_on_load(Thread *t, uint64_t library, const char *path, Loader *loader) {
    Vm *vm = t->vm;
    const uint64_t on_load = foreign_find_symbol(vm, library, "JNI_OnLoad");
    if (!on_load) return JNI_VERSION_1_1;
    const int32_t version =
        (int32_t)call_c(t, (SmallCall){on_load, host_c_java_vm(), .is_brief = is_of_jdk(vm, path), .loader = loader});
    if (!thread_has_exception(t) && (version < JNI_VERSION_1_1 || version > vm->release->jni_version))
        throw_new(t, CLASS_UnsatisfiedLinkError, "unsupported JNI version 0x%" PRIX32 " required by %s",
                  (uint32_t)version, path);
    return version;
}

int32_t foreign_start_library(Thread *t, uint64_t library, const char *path, Loader *loader) {
    set_encoding(t, library);
    const int32_t version = thread_has_exception(t) ? 0 : run_on_load(t, library, path, loader);
    if (!thread_has_exception(t)) return version;
    HANDLE_SCOPE(t);
    Handle failure = handle_new(t, exception_take(t));
    foreign_close_library(t, library);
    t->exception = handle_get(failure);
    return 0;
}

void foreign_stop_library(Thread *t, uint64_t library) {
    const uint64_t on_unload = foreign_find_symbol(t->vm, library, "JNI_OnUnload");
    if (on_unload) call_c(t, (SmallCall){on_unload, host_c_java_vm(), .loader = t->vm->boot_loader});
}
