#include "vm/runtime/binding.h"

#include <string.h>

#include "support/containers.h"
#include "vm/options/options.h"
#include "vm/runtime/state.h"

void binding_create(Vm *vm, const NativeLibrary *library) {
    Runtime *runtime = vm->runtime;
    runtime->library = library;
    for (const NativeClass *const *family = library->families; *family; family++) {
        for (const NativeClass *entry = *family; entry->class_name; entry++) {
            if (!release_is(vm->release, entry->releases) || entry->unless & vm->options->rules) continue;
            const Symbol *name = symbol_of(vm->symbols, entry->class_name);
            const Native **tables = hmget(runtime->bindings, name);
            arrput(tables, entry->natives);
            hmput(runtime->bindings, name, tables);
        }
    }
}

bool binding_call_unbound(Thread *t, const NativeArgs *args, Value *result) {
    return t->vm->runtime->library->call_unbound(t, args, result);
}

Method *binding_downcall(Thread *t, const Symbol *descriptor) {
    return t->vm->runtime->library->downcall(t, descriptor);
}

static bool matches(const Native *native, const Method *method) {
    return strcmp(native->name, method->name->text) == 0 && strcmp(native->descriptor, method->descriptor->text) == 0;
}

void binding_set_prefixes(Vm *vm, StringList prefixes) {
    string_list_free(&vm->runtime->native_prefixes);
    vm->runtime->native_prefixes = prefixes;
}

const Method *binding_wrapper(const Vm *vm, const Method *native) {
    const char *name = native->name->text;
    for (ptrdiff_t i = arrlen(vm->runtime->native_prefixes); i-- > 0;) {
        const char *rest = text_after(name, vm->runtime->native_prefixes[i]);
        if (rest) name = rest;
    }
    if (name == native->name->text) return NULL;
    const Method *wrapper =
        class_declared_method(native->owner, symbol_find(vm->symbols, name, strlen(name)), native->descriptor);
    return wrapper && !method_is_native(wrapper) ? wrapper : NULL;
}

static Native find_by_name(const Vm *vm, const Method *method) {
    Native found = {0};
    const Loader *loader = method->owner->loader;
    const bool may_be_tool = loader->is_builtin && class_module(vm, method->owner)->name; // such as jdk.attach
    if (!loader->is_privileged && !may_be_tool) return found;
    const Native **tables = hmget(vm->runtime->bindings, method->owner->name);
    for (ptrdiff_t i = 0; i < arrlen(tables); i++) {
        for (const Native *native = tables[i]; native->name; native++) {
            if (!matches(native, method) || native->rules & ~vm->options->rules ||
                !release_is(vm->release, native->releases))
                continue;
            if (!found.function) found.function = native->function;
            if (!found.intrinsic) found.intrinsic = native->intrinsic;
        }
    }
    return found;
}

Native binding_find(const Vm *vm, const Method *method) {
    if (method->is_altered && !method_is_native(method)) return (Native){0};
    const Native found = find_by_name(vm, method);
    const Method *wrapper = !found.function && method_is_native(method) ? binding_wrapper(vm, method) : NULL;
    return wrapper ? find_by_name(vm, wrapper) : found;
}
