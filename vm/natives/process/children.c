// The environment, and starting child processes.
#include "support/containers.h"
#include "vm/host/platform.h"
#include "vm/host/processes.h"
#include "vm/natives/io/support.h"
#include "vm/natives/library.h"

#include <string.h>

// The names and values in a block of "NAME=value" entries, by turns, as a growable array that points into it.
static char **split_environment(char *block, size_t size) {
    char **parts = NULL;
    for (char *entry = block, *next; entry < block + size; entry = next) {
        next = entry + strlen(entry) + 1;
        char *value = entry;
        strsep(&value, "=");
        if (!value) continue;
        arrput(parts, entry);
        arrput(parts, value);
    }
    return parts;
}

static Value environment(Thread *t, const NativeArgs *args) {
    (void)args;
    Class *array_class = class_array_of(t, t->vm->primitive_arrays[TYPE_BYTE]);
    if (!array_class) return value_none();
    OWNED_TEXT block = NULL;
    int64_t size = host_environment(t->vm->host, &block);
    char **parts = size > 0 ? split_environment(block, (size_t)size) : NULL;
    Handle array = handle_new(t, array_new(t, array_class, (int32_t)arrlen(parts)));
    for (int32_t i = 0; i < arrlen(parts) && !thread_has_exception(t); i++)
        element_store_made(t, array, i, bytes_of_text(t, parts[i]));
    arrfree(parts);
    return value_ref(handle_get(array));
}

// Appends the NUL-ended strings that the byte[] holds. They lie in the heap.
static void append_strings(const Vm *vm, Object *block, int32_t count, char ***strings) {
    char *next = ARRAY_ELEMENTS(char, vm, block), *end = next + array_length(vm, block);
    for (char *nul; count-- > 0 && (nul = memchr(next, '\0', (size_t)(end - next))); next = nul + 1)
        arrput(*strings, next);
}

static Value spawn_child(Thread *t, const NativeArgs *args) {
    enum { PROGRAM = 3, ARGUMENTS, ARGUMENT_COUNT, ENVIRONMENT, VARIABLE_COUNT, DIRECTORY, STREAMS, MERGE_ERRORS };
    const Vm *vm = t->vm;
    HostSpawn spawn = {.merge_errors = arg_bool(args, MERGE_ERRORS)};
    append_strings(vm, arg_object(args, PROGRAM), 1, &spawn.arguments);
    append_strings(vm, arg_object(args, ARGUMENTS), arg_int(args, ARGUMENT_COUNT), &spawn.arguments);
    arrput(spawn.arguments, NULL);
    if (arg_object(args, ENVIRONMENT)) {
        append_strings(vm, arg_object(args, ENVIRONMENT), arg_int(args, VARIABLE_COUNT), &spawn.environment);
        arrput(spawn.environment, NULL);
    }
    if (arg_object(args, DIRECTORY)) spawn.directory = ARRAY_ELEMENTS(char, vm, arg_object(args, DIRECTORY));

    int32_t *streams = ARRAY_ELEMENTS(int32_t, vm, arg_object(args, STREAMS));
    memcpy(spawn.streams, streams, sizeof spawn.streams);
    int32_t pid = host_spawn(vm->host, &spawn);
    memcpy(streams, spawn.streams, sizeof spawn.streams);
    arrfree(spawn.arguments);
    arrfree(spawn.environment);
    if (pid < 0) throw_new(t, CLASS_IOException, "error=%d, %s", -pid, host_error_text(pid));
    return value_int(pid);
}

static const Native environment_natives[] = {NATIVE("environ", "()[[B", environment), {0}};

static const Native process_natives[] = {
    NATIVE("init", "()V", native_nothing_to_do),
    NATIVE("forkAndExec", "(I[B[B[BI[BI[B[IZ)I", spawn_child),
    {0},
};

const NativeClass children_family[] = {
    NATIVE_CLASS("java/lang/ProcessEnvironment", environment_natives),
    NATIVE_CLASS("java/lang/ProcessImpl", process_natives),
    {0},
};
